from sheets.games import SheetGame


class Brawl(SheetGame):
    def new_sheet(self):
        return {"stamina": 2}


GAME = Brawl()
