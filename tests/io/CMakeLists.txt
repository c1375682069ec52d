wend_add_tests(. wend-io)
