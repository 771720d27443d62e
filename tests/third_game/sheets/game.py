from common.codec import Codec
from sheets.games import SheetGame


class Brawl(SheetGame):
    sheets = Codec(dict)

    def new_sheet(self):
        return self.sheets.dump({"stamina": 2})


GAME = Brawl()
