import re


def test_each_program_prints_what_the_readme_says(root, capsys):
    text = (root / "bindings/python/README.md").read_text()
    programs = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", text, re.DOTALL)
    assert len(programs) == text.count("```python") > 0
    for program, output in programs:
        exec(program, {})
        assert capsys.readouterr().out == output
