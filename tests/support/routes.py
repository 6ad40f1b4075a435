"""The routes that the four services' blueprints declare."""

from flask import Flask

from rtff_cli.processes import SERVICES, load_service


def served_routes():
    """Each view, under a key such as "GET /v1/games/<code>"."""
    app = Flask(__name__, static_folder=None)
    for name in SERVICES:
        for blueprint in load_service(name).all_routes:
            app.register_blueprint(blueprint)
    return {
        f"{method} {rule.rule}": app.view_functions[rule.endpoint]
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
