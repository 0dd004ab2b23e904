"""The words in a line that are not mathematics: a reason, a comment, a brace's label."""

import re

from regretlab.notation.decorations import closing_brace, undecorated
from regretlab.notation.spelling import FONT, GREEK, ROW_BREAK, WIDE_SPACE

_TEXT = rf"{FONT}\s*\{{"
_GIVES_A_REASON = r"(?i:since|because|using|by|from|due to|via)\b|\\because\b|∵"
# A line that has one of these where a reason could start is still saying what it claims.
_OF_A_CLAIM = (
    "and or as for if iff when whenever with where at so hence thus therefore then take set "
    "let not only else in unless provided given forall equality attained implies"
)
_OF_MATHEMATICS = "var cov bias mse variance risk sqrt exp log sup inf min max lim sum floor ceil"
_OF_MATHEMATICS += " prob normal binomial bernoulli eps infinity tanh cbrt xbar muhat phat"
_NO_REASON = "|".join([*_OF_A_CLAIM.split(), *_OF_MATHEMATICS.split(), *GREEK])
_WORD = rf"(?!(?i:{_NO_REASON})\b)[A-Za-z]{{3,}}"
_GAP = rf"(?:\s|{WIDE_SPACE}|\\[,;:! ]|[,;&$])"
_WIDE_GAP = rf"\s*+(?:{WIDE_SPACE}|[,;&]){_GAP}*+"
_ASIDE = r"(?:\\left|\\[Bb]igl?)?[(\[]"
_IN_ENGLISH = rf"(?:(?i:{'|'.join(_OF_MATHEMATICS.split())}|as)[-\s]+)?{_WORD}"
_REASON = re.compile(
    rf"(?:^|{_GAP}++|(?={_TEXT}))"
    rf"(?=(?:{_ASIDE}\s*)?(?:{_TEXT}\s*,?\s*\(?)?(?:{_GIVES_A_REASON}|so (?:it|the|this|we)\b))"
    rf"|{_GAP}*+(?=(?:{_ASIDE}\s*{_TEXT}|{_TEXT}\s*[(\[])\s*(?:{_IN_ENGLISH}|[a-z.]+\b)[^{{}}]*}})"
    rf"(?!{_ASIDE}\s*{_TEXT}\s*(?i:{_NO_REASON})\s*}}|(?:{_ASIDE}|{_TEXT}|\s)*(?i:for|if|when)\b)"
    rf"|{_WIDE_GAP}(?={_TEXT}\s*(?:{_IN_ENGLISH}|(?:\w\.){{2}})[^{{}}]*}}(?:{_GAP}|\.)*(?:$|\\[(A-Z]))"
    rf"|{_GAP}++(?=[(\[](?:{_WORD}|[-\w.² ]+ {_WORD})(?<![^\W\d_]hat)[^()\[\]=<>]*[)\]]{_GAP}*\.?$)"
    r"(?=.*(?:ity|ence|ent|tion|ness|ed|ing|bra|bound|part|rule|[Ll]emma|iid|[a-z] of|expand)\b)"
    r"|(?:^|[\s,.]++)(?=(?i:q\.?e\.?d\.?|[∎□]|\\(?:black)?square|\\qed|\\checkmark|✓)\s*$)"
)
_SENTENCE = re.compile(rf"\s*(?:{_TEXT}\s*)?(?:[A-Za-z]+,? ){{0,3}}{_WORD},? [a-z]+,? [a-z]+\b")


def apart_from_its_remark(line: str) -> tuple[str, str]:
    """The mathematics, and the rest as plain text in which any mathematics stands in $…$."""
    mathematics, comment = (*re.split(r"#|(?<![\d\\])(?<!\d )%", line, maxsplit=1), "")[:2]
    mathematics, labels = undecorated(mathematics)
    if _is_a_sentence(mathematics):
        mathematics, labels = "", [mathematics]
    elif reason := _REASON.search(mathematics):
        before, after = mathematics[: reason.start()], mathematics[reason.end() :]
        if before.count("{") == before.count("}"):
            mathematics, labels = before, [*labels, after]
    remarks = [*map(_in_plain_text, labels), re.sub(rf"{ROW_BREAK}\s*$", "", comment).strip()]
    return mathematics, "; ".join(filter(None, remarks))


def _is_a_sentence(text: str) -> bool:
    """Words that claim nothing in symbols."""
    has_a_relation = re.search(r"[=<>≤≥≈~→]|\\(?:[lg]eq?|approx|sim|to|in)\b", text)
    return bool(_SENTENCE.match(text)) and not has_a_relation and len(re.findall(_WORD, text)) > 1


def _in_plain_text(typed: str) -> str:
    rest, text = (
        re.sub(rf"{WIDE_SPACE}|&|\\(?:label|tag\*?)\{{[^{{}}]*}}|\\no[nt]\w+", " ", typed),
        "",
    )
    rest = re.sub(r"\\(?:left|right|[Bb]ig[lr]?)\b|\\[,;:! ]", " ", rest)
    is_latex = re.search(r"\\text(?:rm|it|bf)?\s*\{|\\mbox", rest)
    while words := re.search(r"\\(?:text(?:rm|it|bf)?|mbox)\s*\{", rest):
        end = closing_brace(rest, words.end() - 1)
        text += _as_mathematics(rest[: words.start()]) + rest[words.end() : end]
        rest = rest[end + 1 :]
    text = " ".join((text + (_as_mathematics(rest) if is_latex else rest)).split()).strip(",; ")
    inside = re.fullmatch(r"[(\[](.*)[)\]][.,]?", text)
    is_one_bracket = inside and not re.match(r"[^(\[]*[)\]]", inside[1])
    return inside[1].strip() if inside and is_one_bracket else text


def _as_mathematics(typed: str) -> str:
    """What stands between two runs of words. A bracket with no partner belongs to the words."""
    opened = typed.count("(") - typed.count(")")
    before, after = r"[\s(]*" if opened > 0 else r"\s*", r"[\s.,]*\)?" if opened < 0 else ""
    parts = re.fullmatch(rf"({before})(.*?)({after}[\s.,]*)", typed, re.DOTALL)
    if not parts or not re.search(r"\w", parts[2]):
        return typed
    return f"{parts[1]}${parts[2]}${parts[3]}"
