from campaigns.rules.phrases import phrase

ARMOUR = {0: phrase("No armour"), 1: phrase("Leather"), 2: phrase("Lamellar"), 3: phrase("Plate")}
BARDING = {0: phrase("No barding"), 1: phrase("Light barding"), 2: phrase("Heavy barding")}
