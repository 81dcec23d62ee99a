"""validate.py SCHEMA FILE...: prints each TOML file's name, and "ok" or where it is at fault."""
import json
import sys
import tomllib

import jsonschema

with open(sys.argv[1], "rb") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in sys.argv[2:]:
    with open(path, "rb") as file:
        error = next(validator.iter_errors(tomllib.load(file)), None)
    print(path, "/" + "/".join(map(str, error.absolute_path)) if error else "ok")
