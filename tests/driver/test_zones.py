"""Where the database of time zones is looked for."""

from driver.workspace import Workspace


class Zones(Workspace):
    def test_the_folder_may_be_relative_or_empty(self) -> None:
        (self.folder / "zones").symlink_to("/usr/share/zoneinfo")
        program = """(import (scheme base) (scheme write) (smelt date))
            (display (date->iso-8601 (iso-8601->date "2024-07-01T12:00" "Europe/Paris")))"""
        for folder in "zones", "":
            self.assert_prints(self.smelt("-e", program, TZDIR=folder), "2024-07-01T12:00:00+02:00")
