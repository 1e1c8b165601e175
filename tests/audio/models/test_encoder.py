import numpy as np

from audio.models.encoder import minilm


def test_a_vector_depends_on_neither_its_company_nor_the_cache(tmp_path, monkeypatch):
    model = minilm(64)
    monkeypatch.setenv("TICKLINE_CACHE", str(tmp_path))
    cold, warm = (model.encode(["who is calling"]) for _ in range(2))
    in_company = model.encode(["a much longer sentence than the other one is", "who is calling"])
    assert np.array_equal(cold, warm)
    assert np.array_equal(cold[0], in_company[1])
