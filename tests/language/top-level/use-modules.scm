#lang scheme
(include "support/use-modules.scm") ; expect: (own () 3 2 (5 6) fine)
