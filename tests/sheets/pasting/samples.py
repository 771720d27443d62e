from pathlib import Path

FORUM_POST = """[b]Имя:[/b] Гильом Рыжий
Возраст: 34

[b]Характеристики:[/b]
Здоровье: 6
Ближний бой - 7
Стрельба 3

Навыки:
Верховая езда: 2, Грамотность: 0, Набожность: 1
Оружие: боевой топор, щит, кинжал (отцовский)
Броня: 2 (ламеллярный доспех)
Лошадь: есть
Снаряжение: верёвка, 3 факела
Деньги: 2 ливра 5 су
Квента: Служил в Бургундии.

Вернулся без гроша."""
GRETA = """Greta Holt
Race: Human
Career: Sergeant (ex-Soldier)
WS BS S T Ag Int WP Fel
31 33 35 32 29 28 30 27
46 43 35 32 36 28 30 27
A W SB TB M Mag IP FP
2 13 3 3 4 0 1 2
Wounds: 9
XP: 1,250
Skills: Dodge Blow (Ag) +10%, Gossip 27%, Speak
Language (Reikspiel, Tilean)
Talents: Very Strong, Strike to Stun
Trappings: Backpack (Blanket, 2 torches), Hand Weapon (Sword), a lucky tooth, 12 gc"""


def sample(name):
    return Path(__file__).with_name("texts").joinpath(f"{name}.txt").read_text("utf-8")
