"""A guest that outlasts a phone: recovery codes, devices, and exporting or deleting all that is held."""
