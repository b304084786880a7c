"""A person in a MekHQ campaign: what they do, how well, and whether they still serve."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from owxl.core.names import fold
from owxl.imports.xml_tree import Wanted, integer, leaves, words
from owxl.records.imported_people import Member, Role

_NAME = ("prenominal", "givenname", "surname", "bloodname")
PERSON: Wanted = leaves(
    *_NAME, "id", "name", "primaryrole", "secondaryrole", "status", "prisonerstatus", "hits", "commander"
) | {"skill": leaves("type", "level", "bonus"), "injuries": leaves("injury")}
# The setting that gives each quality's least level of skill, and that level if the campaign has none.
_THRESHOLDS = {"Elite": ("elitelvl", 5), "Veteran": ("vetlvl", 4), "Regular": ("reglvl", 3)}
SKILL_TYPE: Wanted = leaves("name", "target", *(tag for tag, _ in _THRESHOLDS.values()))
_GUNNERY_TARGET, _PILOTING_TARGET, _WORST_SKILL = 7, 8, 8


class Job(NamedTuple):
    """Each skill is a pattern of its folded names, which have changed between releases."""

    role: Role
    gunnery: str = ""
    piloting: str = ""
    craft: str = ""  # The skill of one who does not fight.


_SHIP_SKILLS = ("gunneryspacecraft", "pilotingspacecraft")
_VEHICLE_CREW = Job(Role.VEHICLE_CREW, "gunneryvehicle", "piloting(groundvehicle|vtol|naval)", "techmechanic")
# By a pattern of the role's folded names, and the numbers that it had before release 0.49.
_JOBS = {
    "me(k|ch)warrior|lampilot|1|26": Job(Role.MECHWARRIOR, "gunneryme(k|ch)", "pilotingme(k|ch)"),
    "protome(k|ch)pilot|9": Job(Role.MECHWARRIOR, "gunneryprotome(k|ch)"),
    "aerospacepilot|2": Job(Role.FIGHTER_PILOT, "gunneryaerospace", "pilotingaerospace"),
    "conventionalaircraftpilot|10": Job(Role.FIGHTER_PILOT, "gunneryaircraft", "pilotingaircraft"),
    ".*vehicle(driver|gunner|crew).*|vtolpilot|combattechnician|[3-6]|27": _VEHICLE_CREW,
    "battlearmou?r|7": Job(Role.BATTLE_ARMOR, "gunnerybattle.*", "antime(k|ch).*"),
    "soldier|8": Job(Role.SOLDIER, "smallarms", "antime(k|ch).*"),
    "vessel(pilot|gunner)|11|13": Job(Role.SHIP_CREW, *_SHIP_SKILLS),
    "vesselcrew|12": Job(Role.SHIP_CREW, craft="techvessel"),
    "vesselnavigator|14": Job(Role.SHIP_CREW, craft=".*navigation.*"),
    "me(k|ch)tech|15": Job(Role.TECHNICIAN, craft="techme(k|ch)"),
    "aerote(k|ch)|17": Job(Role.TECHNICIAN, craft="techaero"),
    "batech|18": Job(Role.TECHNICIAN, craft="techba.*"),
    "mechanic|16": Job(Role.MECHANIC, craft="techmechanic"),
    "astech|19": Job(Role.ASTECH, craft="astech"),
    "doctor|20": Job(Role.MEDIC, craft="doctor|surgery.*"),
    "medic|21": Job(Role.MEDIC, craft="medtech.*"),
    "administrator.*|2[2-5]": Job(Role.ADMINISTRATOR, craft="administration"),
}
_OLD_STATUSES = {"0": "ACTIVE", "1": "RETIRED", "2": "KIA", "3": "MIA"}
# Those who are still on the books. Everyone else is dead, gone or no employee.
_STATUSES = {
    **dict.fromkeys(("", "active", "onleave", "onmaternityleave", "student"), ""),
    "mia": "Missing",
    "pow": "Captured",
}

SkillTypes = dict[str, Element]  # The campaign's own settings, by folded name.


def job_of(role: str) -> Job | None:
    return next((job for pattern, job in _JOBS.items() if re.fullmatch(pattern, fold(role))), None)


def _name_of(person: Element) -> str:
    return " ".join(filter(None, (words(person, part) for part in _NAME))) or words(person, "name")


def member_of(person: Element, skill_types: SkillTypes) -> Member | str:
    """One of the force's people, or else in a word why they are not."""
    status, role = words(person, "status"), words(person, "primaryrole")
    status = _OLD_STATUSES.get(status, status)
    if fold(words(person, "prisonerstatus")) not in ("", "0", "free"):
        return "prisoner or bondsman"
    if fold(status) not in _STATUSES:
        return status.lower().replace("_", " ")
    if not (job := job_of(role)):
        return "no role" if fold(role) in ("", "0", "none") else role.lower().replace("_", " ")
    skills = _Skills(person, skill_types)
    member = Member(_name_of(person) or "Unnamed", job.role, skills.quality(job))
    member.gunnery = skills.target(job.gunnery, _GUNNERY_TARGET)
    member.piloting = skills.target(job.piloting, _PILOTING_TARGET)
    if job.role is Role.SOLDIER:
        member.anti_mech = member.piloting is not None and member.piloting < _WORST_SKILL
        member.piloting = member.piloting if member.anti_mech else None
    if second := job_of(words(person, "secondaryrole")):
        member.second_role, member.second_quality = second.role, skills.quality(second)
    is_hurt = integer(words(person, "hits")) or person.find("injuries/injury") is not None
    member.status = _STATUSES[fold(status)] or ("Wounded" if is_hurt else "")
    return member


class _Skills:
    """MekHQ keeps a level of each skill, which it takes from the skill's target number."""

    def __init__(self, person: Element, types: SkillTypes) -> None:
        self._skills = {fold(words(skill, "type")): skill for skill in person.findall("skill")}
        self._types = types

    def _best(self, pattern: str) -> tuple[int, Element, Element] | None:
        """Its level, the skill and its type's settings."""
        fitting = (
            (integer(words(skill, "level")) or 0, skill, self._types.get(name, Element("skilltype")))
            for name, skill in self._skills.items()
            if pattern and re.fullmatch(pattern, name)
        )
        return max(fitting, key=lambda found: found[0], default=None)

    def target(self, pattern: str, usual: int) -> int | None:
        if not (found := self._best(pattern)):
            return None
        level, skill, settings = found
        target = (integer(words(settings, "target")) or usual) - level - (integer(words(skill, "bonus")) or 0)
        return min(max(target, 0), _WORST_SKILL)

    def quality(self, job: Job) -> str:
        """By the first skill of the job that the person has."""
        if not (found := self._best(job.gunnery) or self._best(job.piloting) or self._best(job.craft)):
            return "Green"
        level, _, settings = found
        needed = {name: integer(words(settings, tag)) or usual for name, (tag, usual) in _THRESHOLDS.items()}
        return next((name for name, least in needed.items() if level >= least), "Green")
