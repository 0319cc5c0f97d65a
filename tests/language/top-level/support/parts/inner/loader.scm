(load "value.scm")
(load "more.scm")
