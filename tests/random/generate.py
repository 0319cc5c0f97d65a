"""Making a program from a seed number, by filling the typed holes of rules with more rules.

Programs end because they are simply typed and every loop in the grammar counts. The one other way
to recur, storing a procedure where it can find itself, is closed by `?stored`.
"""

import itertools
import random
from dataclasses import dataclass, field, replace
from typing import Sequence

from forms import Form, Forms, atoms, head, on_one_line, subforms
from rules import SHARES, Bindings, Condition, Grammar, Rule, is_category, is_placeholder, match

CASES_IN_A_PROGRAM = [1, 4, 12, 12, 20]
# A large program is split into several units of C, and may exhaust the optimizer's budgets. It is
# slow to build, so its seeds are fixed, and none is among those that `make test` runs.
CASES_IN_A_LARGE_PROGRAM = 150
LARGE_PROGRAM_PERIOD = 61
# A build has a fixed cost, and grows faster than the program does. Here a case costs least.
CASES_FOR_THROUGHPUT = 20
CASE_SIZES = [8, 16, 30, 50, 80]
# A hole of size 0 or less takes only leaves. Down to this size they may still use a variable in
# a way that opens further holes, as by calling it. Below it, those holes must be closed ones.
SMALLEST_SIZE = -2
# The least part of its rule's size that a `??` hole gets, so that chains of them grow long.
MAIN_SHARE = 0.6


@dataclass(frozen=True)
class Variable:
    name: Form
    type: Form

    @property
    def value_type(self) -> Form:
        return self.type[1] if head(self.type) == "place" else self.type


Scope = tuple[Variable, ...]


@dataclass
class Use:
    """One use of a rule."""

    scope: Scope
    size: float
    shares: int
    bindings: Bindings  # for placeholders and for fresh names
    variables: dict[Form, Form] = field(default_factory=dict)  # for each `?variable` hole


def is_plain_data(kind: Form) -> bool:
    """Whether values of the type cannot hold a procedure."""
    return isinstance(kind, str) or (
        kind[0] in ("list", "vector", "pair") and all(map(is_plain_data, kind[1:]))
    )


class Generator:
    def __init__(self, grammar: Grammar, seed: int, features: Sequence[str]) -> None:
        self.grammar = grammar
        self.is_large = seed % LARGE_PROGRAM_PERIOD == 0
        self.random = random.Random(seed)
        self.serial_numbers = itertools.count(1)
        # The optimizer does more when the whole program lacks a feature.
        density = self.random.choice([0.2, 0.5, 0.5, 0.8])
        self.features = {
            feature: self.random.random() < density or feature in features
            for feature in sorted(grammar.features)
        }
        self.requested = set(features)
        self.topic = self.random.choice(sorted({rule.topic for rule in grammar.rules}))
        self.rules = [
            replace(rule, weight=rule.weight * self.favour(rule))
            for rule in grammar.rules
            if self.holds(rule.condition)
        ]
        self.rules_by_head: dict[tuple[Form, bool], list[Rule]] = {}

    def favour(self, rule: Rule) -> int:
        """Rules meet themselves and one another more often if each program has favourites."""
        factor = self.random.choice([1, 1, 4, 4, 4, 4, 30])
        if not rule.is_leaf:
            # A rule that needs a feature or a variable gets fewer chances.
            factor *= 2 ** (len(rule.condition) + len(rule.wanted_variables))
            factor *= 5 if self.requested & set(rule.condition) else 1
        return factor * (5 if rule.topic == self.topic else 1)

    def holds(self, condition: Condition) -> bool:
        return all(self.features[feature] == wanted for feature, wanted in condition.items())

    def program(self, case_count: int | None, sizes: Sequence[int]) -> Forms:
        body: Forms = ()
        usual_count = self.random.choice(CASES_IN_A_PROGRAM)
        seeded_count = CASES_IN_A_LARGE_PROGRAM if self.is_large else usual_count
        for number in range(case_count or seeded_count):
            body += self.fill(("<case>", str(number)), (), self.random.choice(sizes))
        libraries = [name for condition, name in self.grammar.imports if self.holds(condition)]
        return (("import", *libraries), *self.grammar.definitions_for(body), *body)

    def rules_for(self, kind: Form, only_leaves: bool) -> list[Rule]:
        key = (head(kind), only_leaves)
        if key not in self.rules_by_head:
            self.rules_by_head[key] = [
                rule
                for rule in self.rules
                if head(rule.result) == head(kind)
                or (is_placeholder(rule.result) and not is_category(kind))
            ]
            # A category that cannot contain itself needs no leaves.
            leaves = [rule for rule in self.rules_by_head[key] if rule.is_leaf]
            if only_leaves and leaves:
                self.rules_by_head[key] = leaves
        return list(self.rules_by_head[key])

    def pick_recent(self, count: int) -> int:
        """An index that favours the end, where the innermost variables are."""
        return max(self.random.randrange(count), self.random.randrange(count))

    def fill(self, kind: Form, scope: Scope, size: float) -> Forms:
        names = [variable.name for variable in scope if variable.value_type == kind]
        if names and kind != "effect" and self.random.random() < (0.75 if size < 1 else 0.1):
            return (names[self.pick_recent(len(names))],)
        rules = self.rules_for(kind, size < 1)
        weights = [rule.weight for rule in rules]
        while rules:
            [index] = self.random.choices(range(len(rules)), weights)
            rule = rules.pop(index)
            del weights[index]
            if use := self.try_rule(rule, kind, scope, size):
                return self.expand(rule.template, use)
        raise ValueError(f"no rule makes {on_one_line(kind)}")

    def try_rule(self, rule: Rule, kind: Form, scope: Scope, size: float) -> Use | None:
        bindings = match(rule.result, kind, {})
        if bindings is None or (rule.wanted_variables and rule.shares and size < SMALLEST_SIZE):
            return None
        use = Use(scope, size, rule.shares, bindings)
        for hole in rule.wanted_variables:
            wants_place = head(hole[1]) == "place"
            found = []
            for variable in scope:
                offered = variable.type if wants_place else variable.value_type
                if (extended := match(hole[1], offered, use.bindings)) is not None:
                    found.append((variable.name, extended))
            if not found:
                return None
            use.variables[hole], use.bindings = found[self.pick_recent(len(found))]
        return use

    def any_type(self, scope: Scope) -> Form:
        """Often that of a variable, so that the variable gets used."""
        if scope and self.random.random() < 0.4:
            kind = scope[self.pick_recent(len(scope))].value_type
            if not is_category(kind) and len(list(subforms(kind))) < 10:
                return kind
        return self.fill("<type>", (), self.random.choice([0, 0, 1, 1, 4]))[0]

    def expand_all(self, templates: Forms | list[Form], use: Use) -> Forms:
        return tuple(form for template in templates for form in self.expand(template, use))

    def expand_atom(self, atom: str, use: Use) -> Form:
        if atom not in use.bindings:
            if atom.startswith("$"):
                use.bindings[atom] = f"{atom[1:]}.{next(self.serial_numbers)}"
            elif is_placeholder(atom):
                use.bindings[atom] = self.any_type(use.scope)
        return use.bindings.get(atom, atom)

    def expand(self, template: Form, use: Use) -> Forms:
        """The forms that take the template's place: usually one, but `?some` makes any number."""
        match template:
            case str(atom):
                return (self.expand_atom(atom, use),)
            case ("?variable", _):
                return (use.variables[template],)
            case ("?closed", kind):
                return self.fill(self.expand(kind, use)[0], (), 0)
            case (str(hole), kind, *declarations) if hole in SHARES:
                return self.fill_hole(hole, kind, declarations, use)
            case ("?one", *choices):
                return self.expand(self.random.choice(choices), use)
            case ("?all", *parts):
                return self.expand_all(parts, use)
            case ("?some", str(fewest), str(most), *parts):
                return self.expand_all(parts * self.random.randint(int(fewest), int(most)), use)
            case ("?integer", str(least), str(most)):
                return (str(self.random.randint(int(least), int(most))),)
            case ("?join", *parts):
                return ("".join(atoms(self.expand_all(parts, use))),)
            case ("?let", tuple(pairs), *parts):
                for pair in pairs:
                    use.bindings[str(pair[0])] = self.expand(pair[1], use)[0]
                return self.expand_all(parts, use)
        return (self.expand_all(tuple(template), use),)

    def fill_hole(self, hole: str, template: Form, declarations: list[Form], use: Use) -> Forms:
        [kind] = self.expand(template, use)
        scope = use.scope
        if hole == "?sealed" or (hole == "?stored" and not is_plain_data(kind)):
            scope = tuple(variable for variable in scope if isinstance(variable.value_type, str))
        scope += tuple(Variable(*pair) for pair in self.expand_all(declarations, use))
        size = use.size - 1
        if size > 0:
            share = self.random.uniform(0.2, 1.8) * SHARES[hole] / use.shares
            size *= min(1, max(share, MAIN_SHARE) if hole == "??" else share)
        return self.fill(kind, scope, size)


def generate(
    grammar: Grammar, seed: int, features: Sequence[str] = (), case_count: int | None = None,
    sizes: Sequence[int] = CASE_SIZES,
) -> Forms:
    """The program has these features, and others as the seed decides."""
    return Generator(grammar, seed, features).program(case_count, sizes)
