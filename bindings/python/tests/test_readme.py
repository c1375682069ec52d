import re


def test_each_program_prints_what_the_readme_says(root, capsys):
    text = (root / "bindings/python/README.md").read_text()
    programs = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", text, re.DOTALL)
    assert len(programs) == text.count("```python") > 0
    for program, output in programs:
        exec(program, {})
        assert capsys.readouterr().out == output


def test_the_tutorials_steps_print_what_it_says(root, capsys):
    text = (root / "docs/tutorial.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})
    assert capsys.readouterr().out == "".join(re.findall(r"```text\n(.*?)```", text, re.DOTALL)) != ""
