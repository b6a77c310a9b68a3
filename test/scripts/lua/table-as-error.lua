-- A table as an error gives its message.
error({ message = "bad" }) -- fault: /^bad$/
