"""Reading rules from the sentences that people, MATLAB and Octave write, also in Romanian."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from softlib._core.checks import check_finite, distinct_names, unknown_name
from softlib.fuzzy.rules import HEDGES, IN_ROMANIAN, Clause, Rule, Variables, keyword
from softlib.language import _

SYMBOLS = {"==": "is", "=": "is", "~=": "isn't", "!=": "isn't", "=>": "then"}
SYMBOLS |= {"&": "and", "&&": "and", "|": "or", "||": "or"}
ROMANIAN = {romanian: english for english, romanian in IN_ROMANIAN.items()}
ROMANIAN |= {"daca": "if", "si": "and", "sunt": "is", "nu este": "isn't", "nu sunt": "isn't"}
KEYWORDS = {"if", "is", "isn't", "and", "or", "then", "with", ",", "(", ")", "^"}
WORD = re.compile(
    r"(?i:nu este|nu sunt|extrem de)\b"
    r"|(?<=\^)\d+,\d[\de-]*"  # a power with a decimal comma
    r"|=>|[=~!]=|&&|\|\||[^\s,()^=~!&|]+|\S"
)
CEDILLAS = str.maketrans("şţŞŢ", "șțȘȚ")
RULE_NUMBER = re.compile(r"^\s*R?\d+[.:)](?!\d)")


def one_spelling(text: str) -> str:
    """Keyboards differ on composed accents and on the cedilla in Romanian ș and ț."""
    return unicodedata.normalize("NFC", text).translate(CEDILLAS)


def _words(text: str) -> list[str]:
    return WORD.findall(" ".join(one_spelling(text).split()).removesuffix("."))


@lru_cache(maxsize=1024)
def _keyword(word: str) -> str:
    return SYMBOLS.get(word) or ROMANIAN.get(word.lower(), word.lower())


def _place(words: Sequence[str]) -> str:
    return _("before {word!r}", word=words[0]) if words else _("at the end")


def _skip(words: list[str], *keywords: str) -> str | None:
    """Remove and return the first word, if it is one of these keywords."""
    return _keyword(words.pop(0)) if words and _keyword(words[0]) in keywords else None


def _expect(words: list[str], *keywords: str) -> str:
    if found := _skip(words, *keywords):
        return found
    raise ValueError(_("expected {word!r} {place}", word=keyword(keywords[0]), place=_place(words)))


class _Names:
    """The names allowed at one place in a sentence. A name may be several words long."""

    def __init__(self, what: str, names: Sequence[str], follower: str) -> None:
        self.what, self.names, self.follower = what, names, follower
        self._indices = defaultdict(list)
        for index, words in enumerate(map(_words, names)):
            for fold in (str, str.casefold):
                self._indices[fold, *map(fold, words)].append(index)
        self.longest = max(map(len, self._indices), default=1) - 1

    def find(self, words: Sequence[str]) -> tuple[int, int] | None:
        """The index and length of the longest name that `words` start with, in any case."""
        for length in range(min(len(words), self.longest), 0, -1):
            if length == len(words) or _keyword(words[length]) in KEYWORDS:
                for fold in (str, str.casefold):
                    indices = self._indices.get((fold, *map(fold, words[:length])), [])
                    if len(indices) == 1:
                        return indices[0], length
        return None

    def skip(self, words: list[str], *keywords: str) -> str | None:
        """Remove a keyword, unless it starts a name, as in a set called "very low"."""
        is_keyword = words and _keyword(words[0]) in keywords
        return _skip(words, *keywords) if is_keyword and not self.find(words) else None

    def take(self, words: list[str]) -> int:
        """Remove a name and return its index."""
        if found := self.find(words):
            del words[: found[1]]
            return found[0]
        end = next((k for k, word in enumerate(words) if _keyword(word) in KEYWORDS), len(words))
        if end == 0:
            raise ValueError(
                _("the {what} is missing {place}", what=self.what, place=_place(words))
            )
        for length in range(end - 1, 0, -1):
            if self.find(words[:length]):
                name, stray = " ".join(words[:length]), words[length]
                raise ValueError(
                    _(
                        "expected {follower} after {name!r}, not {stray!r}",
                        follower=self.follower,
                        name=name,
                        stray=stray,
                    )
                )
        raise unknown_name(self.what, " ".join(words[:end]), self.names)


class _ClauseReader:
    """Reads the clauses on one side of "then"."""

    def __init__(self, what: str, variables: Variables, follower: str) -> None:
        self.variables = _Names(
            what, distinct_names([each.name for each in variables]), repr(keyword("is"))
        )
        self.values = [
            _Names(_("value of {name}", name=v.name), v.distinct_labels, follower)
            for v in variables
        ]
        # Words further than this beyond a clause's end cannot change how it is read.
        self._reach = max(names.longest for names in (self.variables, *self.values))
        self._known = defaultdict[int, dict[tuple[str, ...], Clause]](dict)  # by their lengths

    def __call__(self, words: list[str]) -> Clause:
        """Remove a clause and return it. Rules repeat their clauses, so each is read once."""
        for length, known in self._known.items():
            if clause := known.get(tuple(words[: length + self._reach])):
                del words[:length]
                return clause
        before = tuple(words)
        clause = self._read(words)
        length = len(before) - len(words)
        self._known[length][before[: length + self._reach]] = clause
        return clause

    def _read(self, words: list[str]) -> Clause:
        openers = []
        while opener := self.variables.skip(words, "(", "not"):
            openers.append(opener)
        variable = self.variables.take(words)
        values = self.values[variable]
        nots = openers.count("not") + (_expect(words, "is", "isn't") == "isn't")
        nots += bool(values.skip(words, "not"))
        power = 1.0
        while hedge := values.skip(words, *HEDGES):
            power *= HEDGES[hedge]
        value = values.take(words)
        if _skip(words, "^"):
            power *= check_finite(
                _("a hedge's power"), words.pop(0).replace(",", ".") if words else ""
            )
        if not all(_skip(words, ")") for _bracket in range(openers.count("("))):
            raise ValueError(
                _("expected ')' {place}; brackets can hold only one clause", place=_place(words))
            )
        return Clause(variable, value, nots % 2 == 1, power)


class RuleReader:
    """Reads sentences about one system's variables."""

    def __init__(self, inputs: Variables, outputs: Variables) -> None:
        self.premise = _ClauseReader(_("input"), inputs, _("'and', 'or' or 'then'"))
        self.conclusion = _ClauseReader(
            _("output"), outputs, _("'and', 'with weight' or the rule's end")
        )

    def __call__(self, sentence: str) -> Rule:
        words = _words(RULE_NUMBER.sub("", sentence))
        if not _skip(words, "if") and "=>" not in words:
            raise ValueError(_("expected 'if' {place}", place=_place(words)))
        premises, connectives = [self.premise(words)], set()
        while connective := _skip(words, "and", "or"):
            connectives.add(connective)
            premises.append(self.premise(words))
        if len(connectives) > 1:
            raise ValueError(_("it mixes 'and' with 'or', which is ambiguous; write two rules"))
        _skip(words, ",")
        _expect(words, "then")
        conclusions = [self.conclusion(words)]
        while {"and", "is", "isn't"} & set(map(_keyword, words)):
            _skip(words, ",")
            self.conclusion.variables.skip(words, "and")  # an output may be called SI
            conclusions.append(self.conclusion(words))
        return Rule(premises, conclusions, min(connectives, default="and"), _read_weight(words))


def _read_weight(words: list[str]) -> float:
    """The end of a sentence: "with weight 0.5", "(0.5)" or nothing."""
    if not words:
        return 1.0
    _skip(words, ",")
    if _skip(words, "with"):
        _skip(words, "weight")
    elif words[-1:] == [")"] and _skip(words, "("):
        words.pop()
    else:
        raise ValueError(_("expected 'and' or 'with weight' {place}", place=_place(words)))
    return check_finite(_("the weight"), " ".join(words).replace(" , ", "."))
