"""Every variant of every operation against the model's plain answer, under ASan and UBSan.

Each runs on random inputs and on extreme ones, and again with its output in place of an input.
"""

import re
from contextlib import closing
from random import Random

import pytest

from cells import every_variant
from new_curves import workspace_with
from pairbench.build.cells import CellBuilder
from pairbench.codegen.catalog import catalog_of
from pairbench.codegen.table import operation_table
from pairbench.config.workspace import Workspace
from pairbench.deploy.sessions import open_session
from pairbench.deploy.wire import Request
from pairbench.errors import PairbenchError
from pairbench.model.kinds import FieldKind, PairsKind, PointKind, ScalarKind
from pairbench.runner.gate import Gate
from support import long, require

SANITIZED = ("-O1", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def extremes(kind, rng):
    setting = kind.setting
    if isinstance(kind, ScalarKind):
        return [0, 1, setting.orders.r - 1, setting.orders.r]
    if isinstance(kind, PointKind):
        point = kind.sample(1, "same", 0)
        infinity = [None] if type(kind) is PointKind else []  # a Miller step takes none
        return [*infinity, point, kind.curve.negate(point)]
    if type(kind) is PairsKind:
        (p, q), *_ = kind.sample(1, "pairs", 0)
        return [[(None, q), (p, None)], [(p, q), (setting.groups.curve.negate(p), q)]]
    if not isinstance(kind, FieldKind):
        return []
    field, p = kind.field, kind.field.p
    if kind.within in ("cyclotomic", "gt"):
        return [field.one]
    # The limbs that C sees are these times R, so divide by R to have it see the extremes.
    from_montgomery = pow(2, -64 * -(-p.bit_length() // 64), p)
    limbs = [1, p - 1, 2 ** (p.bit_length() - 1) - 1]
    edges = [0, 1, p - 1, *(value * from_montgomery % p for value in limbs)]
    found = [field.one, *(field.element([edge] * field.degree) for edge in edges)]
    found += [field.element(rng.choices(edges, k=field.degree)) for _ in range(2)]
    return [x for x in found if x != 0 or kind.within == "field"]


def inputs_for(entry, gate):
    rng, kinds = Random(entry.spec.name), entry.operation.inputs
    usual = [kind.sample(1, key, 0) for key, kind in kinds.items()]
    cases = [usual]
    edges = [extremes(kind, rng) for kind in kinds.values()]
    for position, values in enumerate(edges):
        cases += [[*usual[:position], value, *usual[position + 1 :]] for value in values]
    if len(kinds) == 2 and len(set(kinds.values())) == 1:
        cases += [[x, y] for x in edges[0][:5] for y in edges[0][:5]]
    return [gate.encode(case) for case in cases]


def aliased(table, entries, position):
    """The table, with the output standing in for one input wherever their types allow."""
    for index, entry in enumerate(entries):
        operation = entry.operation
        keys = [k for k, kind in operation.inputs.items() if kind.c_name == operation.output.c_name]
        if keys and not operation.staged:
            member = f"s->in_{keys[position]}"
            line = re.search(rf"void pb_call_{index}\(.*", table)[0]
            changed = line.replace(f"&{member}", "&s->result")
            table = table.replace(
                line, changed.replace("= slot;", f"= slot; s->result = {member};")
            )
    return table


def assert_every_variant_holds(workspace, curve, tower, compiler, level, counting):
    require(compiler, package=compiler)
    path = workspace.root / "configs/levels/checked.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"extends: {level}\ncc: {compiler}\n")
    every_variant("f-71", "fp_mul", level=level)  # skips where the level cannot run
    cell, specs = every_variant(curve, "all", tower, "checked", Workspace(workspace.root))
    catalog = catalog_of(cell)
    entries = [catalog.entry(spec) for spec in specs]
    gates = [Gate(catalog.setting, entry) for entry in entries]
    cases = list(map(inputs_for, entries, gates))
    assert len(entries) > 15

    builder = CellBuilder(catalog, counting=counting)
    builder.flags += SANITIZED
    plain = operation_table(entries)
    for table in (plain, aliased(plain, entries, 0), aliased(plain, entries, -1)):
        binary = builder.link([builder.add("table.c", table), *cell.target.sources])
        with closing(open_session(cell.target, binary)) as session:
            for index, (entry, gate, inputs) in enumerate(zip(entries, gates, cases, strict=True)):
                call = re.search(rf"void pb_call_{index}\(.*", table)[0]
                if table is plain or call not in plain:
                    try:
                        gate.check_reply(inputs, session.call(Request(entry.name, inputs)))
                    except PairbenchError as error:
                        pytest.fail(f"{call}\n{error}\n{getattr(error, 'output', '')}")


# The counting twin also proves the bounds of lazy reduction. 128 and 192 bits leave none spare.
@pytest.mark.parametrize(
    ("family", "bits", "conditions", "tower", "compiler", "level", "counting"),
    [
        ("bn", 128, {"sign": -1, "p_mod_4": 1}, "2-2-3", "gcc", "tuned", True),
        ("bn", 125, {"p_mod_4": 3}, "2-3-2", "clang", "asm", False),
        ("bls12", 100, {"parity": 1}, "2-3-2", "gcc", "gmp", False),
        long("bls24", 159, {"sign": -1}, None, "gcc", "tuned", True),
        ("kss16", 230, {}, None, "gcc", "tuned", True),
        ("kss18", 192, {"sign": -1}, None, "clang", "asm", False),
    ],
)
def test_on_a_new_curve(tmp_path, family, bits, conditions, tower, compiler, level, counting):
    workspace = workspace_with(tmp_path, family, bits, **conditions)
    assert_every_variant_holds(workspace, "mine", tower, compiler, level, counting)


@pytest.mark.parametrize(
    ("curve", "tower", "compiler", "level", "counting"),
    [
        ("d-32", None, "clang", "baseline", False),
        ("g-86", None, "gcc", "tuned", True),
        ("kss18-511", "3-2-3-flat", "gcc", "tuned", True),
        long("d-5295", None, "gcc", "tuned", True),
    ],
)
def test_on_a_listed_curve(tmp_path, curve, tower, compiler, level, counting):
    assert_every_variant_holds(Workspace(tmp_path), curve, tower, compiler, level, counting)
