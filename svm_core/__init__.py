"""Support vector machines whose every reported number is certified."""
