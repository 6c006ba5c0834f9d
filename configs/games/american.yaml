# American checkers: another name for english
extends: english
