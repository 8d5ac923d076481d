"""The `@variant` and `@only` comments by which C files register themselves."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import Field

from pairbench.config.document import Document, parse_document
from pairbench.config.names import normal
from pairbench.config.values import Names, Schema, as_list, one_of, reading, split_names
from pairbench.model.families import FAMILIES

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_TAG = re.compile(r"@(variant|only)\b(.*)")
_NAME = re.compile(r"([A-Za-z][A-Za-z0-9_]*)(?::([A-Za-z0-9][A-Za-z0-9_-]*))?")
_Word = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,20}$")]
_Choices = Annotated[tuple[_Word, ...], reading(as_list), Field(min_length=1)]
_Families = tuple[Annotated[str, one_of("family", FAMILIES)], ...]
_Groups = tuple[Annotated[str, one_of("group", ["g1", "g2", "gk"])], ...]


class Terms(Schema):
    """The lines after the tag. A condition that is left out always holds."""

    families: Annotated[_Families, reading(as_list)] = ()
    twists: Names = ()  # twist degrees
    top_degrees: Names = ()  # of the tower's last step
    towers: Names = ()
    backends: Names = ()
    coordinates: Names = ()
    groups: Annotated[_Groups, reading(as_list)] = ()  # in group/generic/: the instances

    exponent: str = "1"  # the power of the reference value that the variant returns
    params: dict[_Word, _Choices] = Field(default={})
    role: str = ""  # a second key under which a level's `use` may choose it
    wide: bool = False  # whether it also has an unreduced form, SYMBOL_wide

    def unmet(self, facts: dict[str, str]) -> str:
        """The first condition that these facts fail, in words; empty if none."""
        for key, fact in facts.items():
            allowed = getattr(self, key)
            if allowed and normal(fact) not in map(normal, allowed):
                return f"{key.replace('_', ' ')} {', '.join(allowed)}"
        return ""


@dataclass(frozen=True)
class Declaration:
    variants: tuple[tuple[str, str], ...]  # (function, variant); none for @only
    terms: Terms
    document: Document


@cache
def scan(text: str, file_name: str) -> list[Declaration]:
    declarations = []
    for comment in _COMMENT.finditer(text):
        lines = [re.sub(r"^\s*\*? ?", "", line) for line in comment[0][2:-2].split("\n")]
        for index, line in enumerate(lines):
            if tag := _TAG.match(line.strip()):
                number = text.count("\n", 0, comment.start()) + index + 1
                document = parse_document("\n".join(["", *lines[index + 1 :]]), file_name, number)
                document.lines[()] = number
                names = [_NAME.fullmatch(name) for name in split_names(tag[2])]
                if not all(names) or bool(names) != (tag[1] == "variant"):
                    raise document.error("write `@variant OPERATION:NAME`, or `@only` alone")
                variants = tuple((name[1], normal(name[2] or "")) for name in names if name)
                declarations.append(Declaration(variants, document.validate(Terms), document))
                break
    return declarations
