from cabinet.bench import records


def test_the_records_benchmark_gives_a_time_and_a_ratio_with_its_limit(monkeypatch):
    monkeypatch.setattr(records, "FEW_ROUNDS", 10)
    monkeypatch.setattr(records, "MANY_ROUNDS", 100)
    results = records.measure(full=False)
    assert [(r.name, r.limit) for r in results] == [("records_open_ms", None), ("records_open_ratio", 2.0)]
    assert all(result.value > 0 for result in results)
