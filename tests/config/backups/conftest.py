import pytest


@pytest.fixture(autouse=True, scope="package")
def own_databases(django_db_blocker):
    """These tests make their own, and leave the run's alone."""
    with django_db_blocker.unblock():
        yield
