"""Who is awaited, and what they were told."""


def awaited(campaign):
    return sorted((each.who, each.kind, each.player.username if each.player else "") for each in campaign.waits.all())


def told(person, scene, campaign):
    frames = person.stream("encounter_stream", scene)["awaited"], person.stream("by_post_stream", campaign)
    return frames, person.get("waiting", list="").json()
