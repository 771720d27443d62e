"""Who may use each URL, and with what fields. Each module here is one area of the app, in one game.

It has `GAME`, a `TABLE` of URLs, and `furnish`, which makes one of everything that its URLs can name. `MORE` adds
fields for odd input that the table's examples leave out, and `ONLY` narrows a long form to some of its fields.
"""
