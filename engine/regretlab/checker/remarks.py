"""The words in a line that are not mathematics: a reason, a comment, a brace's label."""

import re
from collections.abc import Iterator

from regretlab.notation.decorations import closing_brace, undecorated
from regretlab.notation.spelling import FONT, GREEK, ROW_BREAK, WIDE_SPACE

# Where a reason could stand, these words would change what the line claims.
_OF_A_CLAIM = (
    "and or as for if iff when whenever with where at so hence thus therefore then take set let "
    "not no never false fails only else in unless except provided given suppose assume forall "
    "clearly equality attained implies times plus minus over squared cubed doubled halved"
    " we which gives giving yields"
)
_OF_MATHEMATICS = (
    "var cov bias mse variance risk sqrt exp log sup inf min max lim sum floor ceil abs ind prob "
    "normal binomial bernoulli eps infinity tanh cbrt xbar muhat phat thetahat nstar rmax"
)
_NOT_ENGLISH = "|".join([*_OF_A_CLAIM.split(), *_OF_MATHEMATICS.split(), *GREEK])
_JOINTS = "|".join(_OF_A_CLAIM.split())
_WORD = rf"(?!(?i:{_NOT_ENGLISH})\b)[A-Za-z]{{3,}}+(?![_\d])"
_PHRASE = rf"(?:(?i:{'|'.join(_OF_MATHEMATICS.split())}|as|no)[-\s²+]+)*(?:{_WORD}|(?:\w\.){{2}})"
_TEXT = r"\\(?:text(?:rm|it|bf)?|mbox)\s*\{"
_GAP = rf"(?:\s|{WIDE_SPACE}|\\[,;:! ]|[,;&$])"
_WIDE_GAP = rf"[\s$]*+(?:{WIDE_SPACE}|[,;&]){_GAP}*+"
_BRACKET = r"(?:\\left|\\[Bb]igl?)?[(\[]\s*"
_GIVES_A_REASON = (
    r"(?:(?i:since|because|using|due to|so (?:it|the|this|we)|which (?!gives|yields)\w+"
    r"|suffices|samples|is (?:enough|sufficient)|as (?:required|desired|claimed|needed))\b"
    r"|(?i:by|from|via)(?=\s+[\w\\$(}])|as (?!.*(?:->|→|\\to\b|arrow))|\\because\b|∵)"
)
# Plain words in brackets could be a product of letters, unless they look like English.
_ENGLISH = (
    r"(?:ity|ly|en[ct]e?|tion|ness|ed|ing|bra|bound|part|rule|emma|iid|indep|of|expand|ov|ev)\b"
)
_SIGN = r"[=<>≤≥≈~→]|\\(?:[lg]eq?|approx|sim|to|in|iff)(?![A-Za-z])"
_NO_SIGN, _IN_BRACES = rf"(?:(?!{_SIGN}).)", r"(?:[^{}]|\{[^{}]*})*+}"
_LINE_ENDS = rf"(?:{_GAP}|\.|{ROW_BREAK})*$"
# After `so`, words are a remark, and a formula is one more claim.
_DRAWS_A_MORAL = (
    rf"(?={_TEXT}[\s,]*(?:(?i:(?:and )?(?:so|hence|thus|therefore|then))\b|i\.e\.|\$))"
    rf"(?:(?={_NO_SIGN}*$)(?=.*(?<![\\\w]){_WORD})(?=.*{_TEXT}{_IN_BRACES}{_LINE_ENDS})"
    rf"|(?={_NO_SIGN}*\b(?:is|are) {_WORD})(?={_TEXT}{_IN_BRACES}{_LINE_ENDS}))"
)
_REASON_STARTS = (
    rf"{_GAP}*+{_DRAWS_A_MORAL}",
    rf"(?:^|{_GAP}++|(?={FONT}))(?=(?:{_BRACKET})?(?:{FONT}\{{[\s,(]*)?{_GIVES_A_REASON})",
    rf"{_GAP}*+(?=(?:{_BRACKET}{_TEXT}|{_TEXT}\s*[(\[])\s*(?:{_PHRASE}|attained|given))",
    rf"{_WIDE_GAP}(?={_BRACKET}.*{_TEXT}\s*{_PHRASE}|{_TEXT}\s*\(\w\))",
    rf"{_WIDE_GAP}(?={_TEXT}\s*(?:{_PHRASE}|(?!(?i:{_JOINTS})\b)\w+ \w))",
    rf"{_WIDE_GAP}(?=(?:{_BRACKET}{_TEXT}|{_TEXT}\s*[(\[])\s*\w+ )",
    rf"{_GAP}*+(?={_TEXT} (?=[a-z ]*{_ENGLISH})(?:{_WORD} ?)+\.?}}{_GAP}*\.?$)",
    rf"{_GAP}++(?=[(\[](?=[^()\[\]]*{_ENGLISH}){_PHRASE}[^=]*[)\]]{_GAP}*\.?$)",
    r"(?:^|[\s,.]++)(?=(?i:q\.?e\.?d\.?|[∎□✓]|\\(?:black)?square|\\qed|\\checkmark)\s*$)",
)
_REASON = re.compile("|".join(_REASON_STARTS))
_RELATION = re.compile(_SIGN)
_A_CONDITION = re.compile(
    r"\\text\{\s*\((?=(?:for|if|when) )([^()]*?)(?:\\text\{\)}|\)(}?))[.\s]*$"
)
_GOES_ON = re.compile(rf"{_GAP}*+(?=[-+*/=<>≤≥]|\\(?:[lg]eq?|cdot|times)(?![A-Za-z]))")
_PREAMBLE = re.compile(
    rf"[\s&]*(?:{_TEXT}(?P<set>[-\w .,:'’()]+)}}|(?P<plain>[A-Za-z][-\w .'’]+)(?:[,:]|(?= \$)))"
)
_PREMISE = re.compile(rf"[\s&]*(?:{_TEXT}\s*)?(?i:since|because|using|by|from)\b")
_A_METHOD = re.compile(
    rf"[\s&]*(?:{_TEXT}\s*)?(?:Solving|Rearranging|Expanding|Differentiating|Substituting|Combining)"
    r"(?:\\text|[^=<>≤≥\\]|\\(?![lg]e)[A-Za-z]+)*?\b(?:gives|yields|we get|we have)\b[\s,:]*}?"
)
_AN_EVENT = re.compile(
    rf"[\s&$]*(?:\\mathbb\s*\{{?P}}?|\\Pr|P){_BRACKET}{_TEXT}[-\w ']+}}\s*(?:\\right)?[)\]][\s&]*="
)
# Words before a claim may be dropped only if they leave it as it stands.
_QUALIFIES = re.compile(
    r"(?i:\b(?:if|iff|for|when\w*|not|no|never|false|wrong|unless|at|let|take|set|suppose|assume"
    r"|need|want|require|suffices|choose|consider|equality|half|twice|minus|plus|times|over)\b)"
)


def apart_from_its_remark(line: str) -> tuple[str, str]:
    """The mathematics, and the rest as plain text in which any mathematics stands in $…$."""
    mathematics, comment = (*re.split(r"#|(?<![\d\\])(?<!\d )%", line, maxsplit=1), "")[:2]
    mathematics, labels = undecorated(_A_CONDITION.sub(r"\\text{\1\2", mathematics))
    if _is_english(mathematics, least=3) and not _RELATION.search(mathematics):
        mathematics, labels = "", [mathematics]
    elif preamble := _preamble(mathematics):
        kept = "with " if re.search(r"\bwith\W*$", preamble) else ""
        words = re.sub(r"\s*\bwith\b(?=\W*$)|[\s&]*=$", "", preamble)
        mathematics, labels = kept + mathematics[len(preamble) :], [words, *labels]
    while reason := next(_reasons_in(mathematics), None):
        before, after = mathematics[: reason.start()], mathematics[reason.end() :]
        end = _end_of(after)
        mathematics, labels = (
            before + (f" {after[end:]}" if after[end:] else ""),
            [*labels, after[:end]],
        )
    remarks = [*map(_in_plain_text, labels), re.sub(rf"{ROW_BREAK}\s*$", "", comment).strip()]
    return mathematics, "; ".join(filter(None, remarks))


def _reasons_in(text: str) -> Iterator[re.Match[str]]:
    """Each stands after a whole formula, or before none."""
    for start in _REASON.finditer(text):
        before = text[: start.start()]
        depth = sum(map(before.count, "([{")) - sum(map(before.count, ")]}"))
        is_cut_short = re.search(r"[-+*/^=<>]\s*$", before) and not re.search(
            r"\^[-+*]\s*$", before
        )
        if not (depth or is_cut_short or _changes_the_claim(text[start.end() :])):
            yield start


def _end_of(reason: str) -> int:
    """It runs to the end of the line, unless it is set apart and the mathematics goes on."""
    words = re.match(_TEXT, reason)
    end = closing_brace(reason, words.end() - 1) + 1 if words else 0
    if bracketed := re.match(r"\([^()]*\)|\[[^][]*]", reason):
        end = bracketed.end()
    is_closed = bracketed or reason[:end].rstrip("} ").endswith(")")
    more = _GOES_ON.match(reason, end) if end else None
    return end if more and (is_closed or _RELATION.match(reason, more.end())) else len(reason)


def _is_english(text: str, least: int) -> bool:
    """Whether it starts with so many words, one of which is no part of any mathematics."""
    start = re.match(rf"[\s&]*(?:{_TEXT})?\s*((?:[A-Za-z][-'’\w.]*[,:]?\s*)+)", text)
    words = start[1].split() if start else []
    is_a_word = (re.fullmatch(rf"(?=.*[aeiouy]){_WORD}\W*", word) for word in words)
    return len(words) >= least and any(is_a_word)


def _preamble(text: str) -> str:
    """Words before a claim, such as `By independence,` and `Since x̄ has no bias,`."""
    if words_alone := _AN_EVENT.match(text) or _A_METHOD.match(text):
        return words_alone[0]
    if _PREMISE.match(text):
        return _premise(text)
    if not (start := _PREAMBLE.match(text)) or not _RELATION.search(text, start.end()):
        return ""
    words = (start["set"] or start["plain"]).strip()
    is_a_heading = start[0].rstrip("} ").endswith((",", ":"))
    is_closed = is_a_heading or re.search(r"\b(?:is|gives|have|get|that|yields|with)$", words)
    if _QUALIFIES.search(words) or not is_closed:
        return ""
    is_a_label = re.fullmatch(r"(?i:bias|variance|risk):?", words) and is_a_heading
    return start[0] if is_a_label or _is_english(words, least=1) else ""


def _premise(text: str) -> str:
    """Up to the last comma that no bracket encloses, if a claim follows that."""
    for comma in reversed(
        [*re.finditer(r"(?<!\\)[,:](?:\s*(?:we have|we get|then))?(?:\s*})?", text)]
    ):
        words, claim = text[: comma.end()], text[comma.end() :]
        is_outside = sum(map(words.count, "([{")) == sum(map(words.count, ")]}"))
        if is_outside and _RELATION.search(claim):
            return "" if _QUALIFIES.search(words) or _is_english(claim, least=1) else words
    return ""


def _changes_the_claim(reason: str) -> bool:
    """As `(for n > 1)` does, and `\\text{minus} 1`."""
    words = re.sub(rf"{_TEXT}|[\s(\[]+", " ", reason).strip()
    return bool(
        re.match(r"(?i:for|if|when|only|not|plus|minus|(?:is|are) (?:not|false|wrong))\b", words)
    )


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
