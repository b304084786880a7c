"""MekHQ campaigns, written as its source writes them. The people are fiction."""


def tags(**values):
    return "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in values.items())


def person(name, role, skills=(), **more):
    """A person whose id is their first name."""
    given, surname = name.split()
    levels = (tags(skill=tags(type=skill, level=level, bonus=0)) for skill, level in dict(skills).items())
    facts = tags(id=given, givenName=given, surname=surname, primaryRole=role, **{"status": "ACTIVE"} | more)
    return (
        f'<person id="{given}" type="mekhq.campaign.personnel.Person">\n{facts}{"".join(levels)}</person>\n'
    )


def unit(number, design, drivers=(), gunners=(), inside="", **more):
    chassis, model, mode = design.split("/")
    entity = (
        f'<entity chassis="{chassis}" model="{model}" type="{mode}" externalId="u{number}">{inside}</entity>'
    )
    crew = "".join([*(tags(driverId=each) for each in drivers), *(tags(gunnerId=each) for each in gunners)])
    return f'<unit id="u{number}" type="mekhq.campaign.unit.Unit">\n{entity}\n{crew}{tags(**more)}</unit>\n'


def formation(name, units=(), parts=""):
    listed = "".join(f'<unit id="u{number}"/>' for number in units)
    return f'<force id="1">{tags(name=name, units=listed, subforces=parts)}</force>'


def payments(*amounts):
    return "".join(tags(transaction=tags(type="MISCELLANEOUS", amount=amount)) for amount in amounts)


def campaign(**sections):
    info = tags(name="Tin Herons", calendar="3052-04-01", astechPool=6, medicPool=0)
    body = tags(**{"info": info} | sections)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<campaign version="0.50.06">\n{body}</campaign>\n'


def warrior(gunnery_level, piloting_level):
    return {"Gunnery/Mek": gunnery_level, "Piloting/Mek": piloting_level}


ARM = '<location index="4"> Right Arm <armor points="2" type="Internal"/></location>'
STILL = '<movement speed="immobile"/><motive damage="0" penalty="0"/>'
PEOPLE = [
    person("Zoë Marsh", "MEKWARRIOR", warrior(4, 4), commander="true", hits=2),
    person("Bo Tern", "MEKWARRIOR", warrior(3, 3) | {"Tech/Mek": 1}, secondaryRole="MEK_TECH"),
    person("Cy Reed", "VTOL_PILOT", {"Piloting/VTOL": 4}),
    person("Di Sedge", "VEHICLE_GUNNER", {"Gunnery/Vehicle": 5}),
    person("Ed Pike", "SOLDIER", {"Small Arms": 3, "Anti-Mek (Climbing)": 0}),
    person("Flo Carp", "MEK_TECH", {"Tech/Mek": 4}),
    person("Gus Eel", "DOCTOR", {"Surgery/Any": 3}, status="POW"),
    person("Hal Newt", "MEKWARRIOR", warrior(3, 3), status="KIA"),
    person("Ida Frog", "DEPENDENT"),
    person("Jo Toad", "MEKWARRIOR", warrior(3, 3), prisonerStatus="PRISONER"),
]
SQUADS = tags(tempCrew=tags(role="SOLDIER", count=27))
UNITS = [
    unit(1, "Wolverine/WVR-7D/Biped", ["Zoë"], ["Zoë"], ARM, fluffName="Old Heron"),
    unit(2, "Locust/LCT-1E/Biped", ["Bo"], ["Bo"], refit='<entity chassis="Locust" model="LCT-1V"/>'),
    unit(3, "Karnov UR Transport//VTOL", ["Cy"], ["Di"], STILL),
    unit(4, "Foot Platoon/(Laser)/Leg", ["Ed"], ["Ed"], tempCrewMap=SQUADS),
    unit(5, "Locust/LCT-1E/Biped", mothballed="true", mothballInfo=tags(driverId="Bo")),
    unit(6, "Locust/LCT-1E/Biped", inside='<location index="1" isDestroyed="true" /> Center Torso'),
    unit(7, "Union/(2708)/Spheroid", inside='<structural integrity="11"/>', fluffName="Nest"),
]
HERONS = campaign(
    units="".join(UNITS),
    personnel="".join(PEOPLE),
    forces=formation("Tin Herons", parts=formation("Able", [3, 4], formation("Command Lance", [1, 2]))),
    finances=tags(transactions=payments("5000000 CSB", "-1250000.50 CSB", "1E+3 CSB"), loans="<loan/>"),
    personnelMarket=person("Kit Stranger", "MEKWARRIOR", warrior(5, 5)),
    missions=tags(mission=tags(botForce='<entity chassis="Atlas" model="AS7-D" type="Biped"/>')),
)
