"""The words in a line that are not mathematics: a reason, a comment, a brace's label."""

import re

from regretlab.notation.decorations import closing_brace, undecorated
from regretlab.notation.spelling import FONT, GREEK, ROW_BREAK, WIDE_SPACE

# Where a reason could stand, these words would change what the line claims.
_OF_A_CLAIM = (
    "and or as for if iff when whenever with where at so hence thus therefore then take set let "
    "not no never false fails only else in unless except provided given suppose assume forall "
    "equality attained implies times plus minus over squared"
)
_OF_MATHEMATICS = (
    "var cov bias mse variance risk sqrt exp log sup inf min max lim sum floor ceil abs ind prob "
    "normal binomial bernoulli eps infinity tanh cbrt xbar muhat phat thetahat nstar rmax"
)
_NOT_ENGLISH = "|".join([*_OF_A_CLAIM.split(), *_OF_MATHEMATICS.split(), *GREEK])
_WORD = rf"(?!(?i:{_NOT_ENGLISH})\b)[A-Za-z]{{3,}}+(?![_\d])"
_PHRASE = rf"(?:(?i:{'|'.join(_OF_MATHEMATICS.split())}|as|no)[-\s²+]+)*(?:{_WORD}|(?:\w\.){{2}})"
_TEXT = r"\\(?:text(?:rm|it|bf)?|mbox)\s*\{"
_GAP = rf"(?:\s|{WIDE_SPACE}|\\[,;:! ]|[,;&$])"
_WIDE_GAP = rf"[\s$]*+(?:{WIDE_SPACE}|[,;&]){_GAP}*+"
_BRACKET = r"(?:\\left|\\[Bb]igl?)?[(\[]\s*"
_GIVES_A_REASON = (
    r"(?:(?i:since|because|using|by|from|due to|via|so (?:it|the|this|we)|which is"
    r"|suffices|is (?:enough|sufficient)|as (?:required|desired|claimed|needed))\b|\\because\b|∵)"
)
# Plain words in brackets could be a product of letters, unless they look like English.
_ENGLISH = r"(?:ity|en[ct]e?|tion|ness|ed|ing|bra|bound|part|rule|emma|iid|indep|of|expand|ov|ev)\b"
_REASON_STARTS = (
    rf"(?:^|{_GAP}++|(?={FONT}))(?=(?:{_BRACKET})?(?:{FONT}\{{[\s,(]*)?{_GIVES_A_REASON})",
    rf"{_GAP}*+(?=(?:{_BRACKET}{_TEXT}|{_TEXT}\s*[(\[])\s*(?:{_PHRASE}|attained|\w\b))",
    rf"{_WIDE_GAP}(?={_TEXT}\s*{_PHRASE})",
    rf"{_GAP}++(?=[(\[](?=[^()\[\]]*{_ENGLISH}){_PHRASE}[^=]*[)\]]{_GAP}*\.?$)",
    r"(?:^|[\s,.]++)(?=(?i:q\.?e\.?d\.?|[∎□✓]|\\(?:black)?square|\\qed|\\checkmark)\s*$)",
)
_REASON = re.compile("|".join(_REASON_STARTS))
_RELATION = re.compile(r"[=<>≤≥≈~→]|\\(?:[lg]eq?|approx|sim|to|in|iff)(?![A-Za-z])")
_PREAMBLE = re.compile(
    rf"[\s&]*(?:{_TEXT}(?P<set>[-\w .,:'’()]+)}}|(?P<plain>[A-Za-z][-\w .'’]+)(?:[,:]|(?= \$)))"
)
_ASSERTS = re.compile(r"(?i:\b(?:if|iff|for|when\w*|not|no|never|false|unless|at|let|take|set)\b)")
_SUPPOSES = re.compile(r"(?i:\b(?:suppose|assume|need|want|require|suffices|choose|equality)\b)")


def apart_from_its_remark(line: str) -> tuple[str, str]:
    """The mathematics, and the rest as plain text in which any mathematics stands in $…$."""
    mathematics, comment = (*re.split(r"#|(?<![\d\\])(?<!\d )%", line, maxsplit=1), "")[:2]
    mathematics, labels = undecorated(mathematics)
    if _is_english(mathematics, least=3) and not _RELATION.search(mathematics):
        mathematics, labels = "", [mathematics]
    elif preamble := _preamble(mathematics):
        mathematics, labels = mathematics[len(preamble) :], [preamble, *labels]
    for reason in _REASON.finditer(mathematics):
        before, after = mathematics[: reason.start()], mathematics[reason.end() :]
        if before.count("{") == before.count("}") and not _changes_the_claim(after):
            mathematics, labels = before, [*labels, after]
            break
    remarks = [*map(_in_plain_text, labels), re.sub(rf"{ROW_BREAK}\s*$", "", comment).strip()]
    return mathematics, "; ".join(filter(None, remarks))


def _is_english(text: str, least: int) -> bool:
    """Whether it starts with so many words, one of which is no part of any mathematics."""
    start = re.match(rf"[\s&]*(?:{_TEXT})?\s*((?:[A-Za-z][-'’\w.]*[,:]?\s*)+)", text)
    words = start[1].split() if start else []
    is_a_word = (re.fullmatch(rf"(?=.*[aeiouy]){_WORD}\W*", word) for word in words)
    return len(words) >= least and any(is_a_word)


def _preamble(text: str) -> str:
    """Words such as `By independence,` before a claim."""
    if not (start := _PREAMBLE.match(text)) or not _RELATION.search(text, start.end()):
        return ""
    words = (start["set"] or start["plain"]).strip()
    is_closed = start["plain"] or words.endswith((",", ":")) or len(words.split()) > 1
    is_cut_short = re.search(r"(?i:\b(?:since|because|using|by|as|with|where|of|and))$", words)
    if is_cut_short or _ASSERTS.search(words) or _SUPPOSES.search(words) or not is_closed:
        return ""
    return start[0] if _is_english(words, least=1) and not _is_a_connective(words) else ""


def _is_a_connective(words: str) -> bool:
    return bool(re.fullmatch(r"(?i:(?:now|also|finally|we have|we get|note that)\W*)", words))


def _changes_the_claim(reason: str) -> bool:
    """As `(for n > 1)` does, and `\\text{minus} 1`."""
    words = re.sub(rf"{_TEXT}|[\s(\[]+", " ", reason).strip()
    return bool(re.match(r"(?i:for|if|when|only|not|(?:is|are) (?:not|false|wrong))\b", words))


def _in_plain_text(typed: str) -> str:
    rest = re.sub(rf"{WIDE_SPACE}|&|\\(?:label|tag\*?)\{{[^{{}}]*}}|\\no[nt]\w+", " ", typed)
    text, rest = "", re.sub(r"\\(?:left|right|[Bb]ig[lr]?)\b|\\[,;:! ]", " ", rest)
    is_latex = re.search(_TEXT, rest)
    while words := re.search(_TEXT, rest):
        end = closing_brace(rest, words.end() - 1)
        text += _as_mathematics(rest[: words.start()]) + rest[words.end() : end]
        rest = rest[end + 1 :]
    text = " ".join((text + (_as_mathematics(rest) if is_latex else rest)).split()).strip(",;: ")
    inside = re.fullmatch(r"[(\[](.*)[)\]][.,]?", text)
    is_one_bracket = inside and not re.match(r"[^(\[]*[)\]]", inside[1])
    return inside[1].strip() if inside and is_one_bracket else text


def _as_mathematics(typed: str) -> str:
    """What stands between two runs of words. A bracket with no partner belongs to the words."""
    opened = typed.count("(") - typed.count(")")
    before, after = r"[\s(]*" if opened > 0 else r"\s*", r"[\s.,]*\)?" if opened < 0 else ""
    parts = re.fullmatch(rf"({before})(.*?)({after}[\s.,]*)", typed, re.DOTALL)
    if not parts or not re.search(r"\w", parts[2]) or "$" in typed:
        return typed
    return f"{parts[1]}²{parts[3]}" if parts[2] == "^2" else f"{parts[1]}${parts[2]}${parts[3]}"
