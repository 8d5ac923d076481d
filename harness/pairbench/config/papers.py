"""Paper files: published tables and claims, as figures that each know what to measure."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Annotated, Any

from pairbench.config.cells import load_level_or_peer
from pairbench.config.document import Document, Key
from pairbench.config.names import lookup, normal
from pairbench.config.opspec import OpSpec, parse_op
from pairbench.config.targets import load_target
from pairbench.config.towers import load_tower
from pairbench.config.values import Schema, as_list, one_of, reading
from pairbench.config.workspace import Workspace
from pairbench.errors import InputError

LABELS = ("curve", "operation", "variant", "platform", "metric", "unit")
CLAIM = "claim"  # in place of a table's name
FAST_LEVEL = "asm"  # where each claim is judged again
PARAMETERS = "parameters"  # in place of an operation: the curve's own sizes
FACTS = ("u_weight", "u_bits", "p_bits", "r_bits", "t_bits", "pk_bits")

# Each unit in ours: ns, cycles, or plain numbers.
UNITS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9, "cycles": 1, "kcycles": 1e3, "Mcycles": 1e6}
UNITS |= {"count": 1, "bits": 1, "bytes": 1, "x": 1, "%": 0.01}
_COMPARISONS = ("ratio", "speedup", "reduction", "change", "difference", "saving", "break-even")

Terms = tuple[tuple[float, str], ...]  # a sum of multiples of metrics
Texts = Annotated[tuple[str, ...], reading(as_list)]


def _terms(text: Any) -> Terms:
    term = r"\s*([+-])\s*(\d+(?:\.\d+)?)?\s*\*?\s*([a-z]\w*)\s*"
    if not isinstance(text, str) or not re.fullmatch(f"(?:{term})+", f"+{text}"):
        raise InputError(f"'{text}' is not a sum of metrics, such as 8 fp_mul + fp_add")
    found = re.findall(term, f"+{text}")
    return tuple((float(sign + (factor or "1")), name) for sign, factor, name in found)


class _Source(Schema):
    """Where a figure of ours comes from."""

    our_curve: str | None = None
    tower: str | None = None
    level: str | None = None
    op: str | None = None
    method: str | None = None
    params: dict[str, str] | None = None
    measure: Annotated[Terms, reading(_terms)] | None = None


class _Meaning(_Source):
    compare: Annotated[str, one_of("comparison", _COMPARISONS)] | None = None
    against: _Source | None = None
    outlay: str | None = None
    chip: str | None = None
    stand_in: str | None = None
    why_not: str | None = None
    note: str | None = None
    cause: str | None = None


class _Rule(_Meaning):
    when: dict[Annotated[str, one_of("label", LABELS)], Texts]


class _Labelled(_Meaning):
    curve: str | None = None
    operation: str | None = None
    variant: str | None = None
    platform: str | None = None
    metric: str | None = None
    unit: str | None = None


class _Row(_Labelled):
    values: Annotated[Any, reading(lambda v: v if isinstance(v, dict) else as_list(v))]
    above: float | None = None
    at_most: float | None = None


class _Table(_Labelled):
    caption: str = ""
    errata: Texts = ()
    mapping: tuple[_Rule, ...] = ()
    columns: tuple[_Labelled, ...] = ()
    rows: tuple[_Row, ...]


class _NamedTable(_Table):
    table: str


class _Claim(_Table):
    claim: str


class _PaperFile(Schema):
    title: str
    citation: str = ""
    platform: str = ""
    note: str = ""
    level: str = "paper"
    errata: Texts = ()
    mapping: tuple[_Rule, ...] = ()
    tables: tuple[_NamedTable, ...] = ()
    claims: tuple[_Claim, ...] = ()


@dataclass(frozen=True)
class Probe:
    """One quantity of one operation on one cell."""

    curve: str
    tower: str  # empty for the curve's first
    level: str
    op: OpSpec
    terms: Terms
    chip: str = ""  # the target that is the paper's own microcontroller
    stand_in: str = ""  # the target that estimates for it


@dataclass(frozen=True)
class Figure:
    labels: dict[str, str]  # by LABELS, in the paper's words
    row: tuple[int, str]  # its place and heading
    column: str
    printed: str
    key: Key  # in the paper's file
    probes: tuple[Probe, ...] = ()  # the subject, what it is compared with, and the outlay
    compare: str = ""
    why_not: str = ""
    note: str = ""
    cause: str = ""  # of a difference
    above: float | None = None  # a claim may state an ordering or a bound, not a value
    at_most: float | None = None

    @property
    def published(self) -> float | None:
        """None for a formula, or for what cannot be read."""
        if self.printed == "never":
            return math.inf
        is_number = re.fullmatch(r"[+-]?\d{1,30}(\.\d+)?(e[+-]?\d\d?)?", self.printed)
        return float(self.printed) if is_number else None


@dataclass(frozen=True)
class Table:
    """A published table, or one claim at one level."""

    name: str
    caption: str
    level: str
    errata: tuple[str, ...]
    columns: tuple[str, ...]  # empty if each row names its own metrics
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    about: tuple[str, ...]
    errata: tuple[str, ...]
    tables: tuple[Table, ...]  # the claims come last
    document: Document


def _merged(layers: Sequence[Schema]) -> dict[str, Any]:
    """Later layers win. Parameters add up."""
    merged: dict[str, Any] = {}
    for layer in layers:
        own = {key: value for key, value in layer if value is not None}
        merged |= own | {"params": merged.get("params", {}) | own.get("params", {})}
    return merged


def _heading(part: _Labelled) -> str:
    words = [getattr(part, label) for label in LABELS if label != "unit"]
    return " ".join(filter(None, [*words, part.unit not in (None, "count") and f"[{part.unit}]"]))


@dataclass(frozen=True)
class _Expander:
    curves: list[str]
    document: Document
    rules: tuple[_Rule, ...]
    level: str

    def meaning(self, labels: dict[str, str], layers: Sequence[Schema]) -> dict[str, Any]:
        def holds(rule: _Rule) -> bool:
            return all(
                any(fnmatchcase(labels[label].lower(), text.lower()) for text in patterns)
                for label, patterns in rule.when.items()
            )

        return _merged([*filter(holds, self.rules), *layers])

    def probe(self, labels: dict[str, str], meaning: dict[str, Any]) -> Probe:
        curve = lookup("curve", meaning.get("our_curve", labels["curve"]), self.curves)
        terms = meaning.get("measure") or _terms(labels["metric"])
        text = meaning.get("op", labels["operation"])
        if text == PARAMETERS:
            op = OpSpec(PARAMETERS)
            terms = tuple((factor, lookup("parameter", name, FACTS)) for factor, name in terms)
        else:
            plain = parse_op(text)
            params = dict(plain.params) | {k: normal(v) for k, v in meaning["params"].items()}
            variant = normal(meaning.get("method", plain.variant))
            if "*" in (plain.name, variant):
                raise InputError("a figure needs one operation, not a wildcard")
            op = OpSpec(plain.name, variant, tuple(sorted(params.items())))
        tower, chip, stand_in = (meaning.get(key, "") for key in ("tower", "chip", "stand_in"))
        return Probe(curve, tower, meaning.get("level", self.level), op, terms, chip, stand_in)

    def probes(self, labels: dict[str, str], layers: Sequence[Schema]) -> Iterator[Probe]:
        """A variant "A vs B" compares two things, and each side follows the rules for its name."""
        first, _, second = f" {labels['variant']}".partition(" vs ")
        subject = self.meaning(labels | {"variant": first.strip()}, layers)
        yield self.probe(labels, subject)
        if "compare" in subject:
            layers = [*layers, subject.get("against", _Source())]
            rival = self.meaning(labels | {"variant": (second or first).strip()}, layers)
            yield self.probe(labels, rival)
        elif second:
            raise InputError(f"'{labels['variant']}' needs `compare`, to say how")
        if subject.get("compare") == "break-even":
            if "outlay" not in subject:
                raise InputError("break-even needs `outlay`, the operation that makes a table")
            pairs = dict(self.probe(labels, subject).op.params).get("pairs", "1")
            each = self.probe(labels, subject).terms
            subject["params"].pop("pairs", None)
            total = tuple((factor * int(pairs if pairs.isdigit() else 1), m) for factor, m in each)
            yield self.probe(labels, subject | {"op": subject["outlay"], "measure": total})

    def figure(self, table: _Table, column: _Labelled, row: int, value: str, key: Key) -> Figure:
        own = table.rows[row]
        layers = (table, column, own)
        labels = {label: _merged(layers).get(label, "") for label in LABELS}
        meaning = self.meaning(labels, layers)
        texts = {name: meaning.get(name, "") for name in ("compare", "why_not", "note", "cause")}
        probes: tuple[Probe, ...] = ()
        if not texts["why_not"]:
            labels["unit"] = lookup("unit", labels["unit"], UNITS)
            probes = tuple(self.probes(labels, layers))
        place = (row, _heading(own)), _heading(column)
        bounds = {"above": own.above, "at_most": own.at_most}
        figure = Figure(labels, *place, value, key, probes, **texts, **bounds)
        if probes and figure.published is None:
            raise InputError(f"'{value}' is not a number; if it is meant, give `why_not`")
        return figure

    def figures(self, table: _Table, key: Key) -> Iterator[Figure]:
        for index, row in enumerate(table.rows):
            with self.document.at(*key, "rows", index):
                if isinstance(row.values, dict) and not table.columns:
                    cells = [(_Labelled(metric=name), value) for name, value in row.values.items()]
                else:
                    columns = table.columns or [_Labelled()]
                    if isinstance(row.values, dict) or len(row.values) != len(columns):
                        raise InputError(f"values should be a list of {len(columns)}; ~ is a gap")
                    cells = list(zip(columns, row.values, strict=True))
                for column, value in cells:
                    if value is not None:
                        yield self.figure(table, column, index, str(value), (*key, "rows", index))


def _check_names(workspace: Workspace, document: Document, part: Any, key: Key = ()) -> None:
    """Blames the line that has a bad name, rather than the first row that uses it."""
    if isinstance(part, tuple):
        for index, item in enumerate(part):
            _check_names(workspace, document, item, (*key, index))
    elif isinstance(part, Schema):
        for name, value in part:
            if value and name in _CHECKS:
                with document.at(*key, name):
                    _CHECKS[name](workspace, value)
            else:
                _check_names(workspace, document, value, (*key, name))


_CHECKS: dict[str, Callable[[Workspace, str], object]] = {
    "our_curve": lambda workspace, name: lookup("curve", name, workspace.names("curve")),
    "tower": load_tower,
    "level": load_level_or_peer,
    "op": lambda _, text: text == PARAMETERS or parse_op(text),
    "outlay": lambda _, text: parse_op(text),
    "chip": load_target,
    "stand_in": load_target,
}


def load_paper(workspace: Workspace, name: str) -> Paper:
    document = workspace.document("paper", name)
    file = document.validate(_PaperFile)
    _check_names(workspace, document, file)
    curves = workspace.names("curve")

    def expand(own: _Table, key: Key, name: str, caption: str, level: str) -> Table:
        expander = _Expander(curves, document, file.mapping + own.mapping, level)
        figures = tuple(expander.figures(own, key))
        if not figures:
            raise document.error("it has no figures", *key)
        columns = tuple(map(_heading, own.columns))
        if len(set(columns)) < len(columns):
            raise document.error("two columns have the same labels", *key, "columns")
        return Table(name, caption, level, own.errata, columns, figures)

    tables: list[Table] = []
    for index, own in enumerate(file.tables):
        if normal(own.table) in [CLAIM, *(normal(table.name) for table in tables)]:
            raise document.error(f"the name '{own.table}' is taken", "tables", index)
        tables.append(expand(own, ("tables", index), own.table, own.caption, file.level))
    for index, claim in enumerate(file.claims):
        for level in dict.fromkeys([normal(file.level), FAST_LEVEL]):
            tables.append(expand(claim, ("claims", index), CLAIM, claim.claim, level))
    if not tables:
        raise document.error("a paper needs tables or claims")
    about = tuple(filter(None, [file.citation, file.platform, file.note]))
    return Paper(normal(name), file.title, about, file.errata, tuple(tables), document)
