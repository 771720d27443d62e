"""Text that no form or address may stumble over."""

MARKUP = """<script>x</script>"'><u id=x>{0}{a}%s%(a)s Ёж"""


ODD = ["", "\x00", "a\r\nb", "-1", "nan", "9" * 5000, MARKUP, "я" * 21_000]
