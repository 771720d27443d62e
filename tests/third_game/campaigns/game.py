from campaigns.games import CampaignGame


class Brawl(CampaignGame):
    name = "Brawl"


GAME = Brawl()
