"""Finding a name as a user types it."""

import pytest

from nutgraf.text.languages import get_language
from nutgraf.text.naming import names


@pytest.mark.parametrize(
    ("code", "name", "text", "is_named"),
    [
        ("en", "Erdogan", "President Erdoğan's visit", True),
        ("en", "São Paulo", "Floods hit SAO  PAULO.", True),
        ("en", "O'Neil", "Mayor O’Neil resigned.", True),
        ("en", "AI", "He said again.", False),
        ("en", "Dan", "A Dane won.", False),
        ("tr", "Merkez Bankası", "Merkez Bankasının kararı", True),
        ("tr", "deprem", "Depremlerde yıkıldı.", True),
        ("tr", "köpek", "Köpeği kayboldu.", True),
        ("tr", "Kar", "Karar verildi.", False),
        ("ko", "한빛전자", "한빛전자에서는 밝혔다.", True),
        ("ko", "LG", "LG는 밝혔다.", True),
        ("ko", "한빛", "한빛전자는 밝혔다.", False),
        ("ja", "Apple", "米Appleが発表した。", True),
        ("ja", "ガス", "カスが残る。", False),
        ("hi", "कम", "काम शुरू हुआ", False),
    ],
)
def test_names(code, name, text, is_named):
    assert names(text, name, get_language(code)) == is_named
