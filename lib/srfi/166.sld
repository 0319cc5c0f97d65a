;; SRFI 166, formatting with combinators: all five of its libraries.
(define-library (srfi 166)
  (import (srfi 166 base) (srfi 166 pretty) (srfi 166 columnar) (srfi 166 unicode) (srfi 166 color))
  (export show each each-in-list displayed written written-shared written-simply escaped
          maybe-escaped numeric numeric/comma numeric/si numeric/fitted nl fl space-to tab-to
          nothing joined joined/prefix joined/suffix joined/last joined/dot joined/range
          padded padded/right padded/both trimmed trimmed/right trimmed/both trimmed/lazy
          fitted fitted/right fitted/both fn with with! forked call-with-output make-state-variable
          port row col width output output-default writer string-width substring/width
          substring/preserve pad-char ellipsis radix precision decimal-sep decimal-align sign-rule
          comma-rule comma-sep word-separator? ambiguous-is-wide? pretty-environment
          pretty pretty-shared pretty-simply pretty-with-color
          columnar tabular wrapped wrapped/list wrapped/char justified from-file line-numbers
          terminal-aware string-terminal-width string-terminal-width/wide substring-terminal-width
          substring-terminal-width/wide substring-terminal-preserve upcased downcased
          as-black as-red as-green as-yellow as-blue as-magenta as-cyan as-white as-color
          as-true-color as-bold as-italic as-underline on-black on-red on-green on-yellow on-blue
          on-magenta on-cyan on-white on-color on-true-color))
