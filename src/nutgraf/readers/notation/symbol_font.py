"""The Symbol font, in which the letter m is drawn as µ."""

from nutgraf.text.citations import FORMULA

# Adobe's encoding, from 0x20 and from 0xA0. A @ stands for a part of a tall bracket or rule.
_LOWER = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "@αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_UPPER = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…@@↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_BY_CODE = {
    code: FORMULA if character == "@" else character
    for code, character in [*enumerate(_LOWER, 0x20), *enumerate(_UPPER, 0xA0), (0xF2, "∫")]
}
PRIVATE_USE = {0xF000 + code: character for code, character in _BY_CODE.items()}
"""For `str.translate`. Windows moves a symbol font's codes to this range."""
ANY_CODE = _BY_CODE | PRIVATE_USE
