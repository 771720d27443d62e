"""Brawl, a tiny game that only the tests know. It shows what a new game must supply: a folder for each app."""
