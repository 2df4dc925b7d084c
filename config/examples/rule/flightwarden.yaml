authority: command
tree: rain.xml
