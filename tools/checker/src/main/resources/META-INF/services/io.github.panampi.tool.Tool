io.github.panampi.checker.Checker
