;; The forms of that test do the same when they are taken one at a time.
(load "classic-above-definition.scm")
; expect: (1 ((1 3)) 3 own-stream own-stream own-filter own-letcc #t)
