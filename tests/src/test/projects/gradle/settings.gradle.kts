rootProject.name = "count"
