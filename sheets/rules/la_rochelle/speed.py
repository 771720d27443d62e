from sheets.rules.la_rochelle.profile import Horse, Profile

WALK = 6
GALLOP = 15
RIDING_CAPS = (6, 9, 12, 15)


def foot_speed(profile: Profile) -> int:
    speed = WALK - profile.armour
    if profile.leg_wounds >= 2:
        return 1
    return max(1, speed // 2) if profile.leg_wounds else speed


def gallop(profile: Profile, horse: Horse) -> int:
    return GALLOP - profile.armour - horse.armour


def riding_speed(profile: Profile, horse: Horse) -> int:
    return min(gallop(profile, horse), RIDING_CAPS[profile.riding])
