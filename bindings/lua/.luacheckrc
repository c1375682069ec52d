std = "luajit"
read_globals = { "love" }
max_line_length = 120
files["spec"] = { std = "+busted" }
files["example"] = { globals = { "love" } }
files["wend/generated"] = { max_line_length = false }
