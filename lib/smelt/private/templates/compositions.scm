;; The 28 compositions of `car` and `cdr` for another kind of pair, whose prefix is the word. The
;; library defines `@pair?`, `@car`, `@cdr` and the `pair-description` for errors.
(library-template
  (export @caar @cadr @cdar @cddr @caaar @caadr @cadar @caddr @cdaar @cdadr @cddar @cdddr @caaaar
          @caaadr @caadar @caaddr @cadaar @cadadr @caddar @cadddr @cdaaar @cdaadr @cdadar @cdaddr
          @cddaar @cddadr @cdddar @cddddr)
  (begin
    (define (checked-part operation part)
      (if (@pair? part)
          part
          (error (string-append (symbol->string operation) ": expected " pair-description ", got")
                 part)))

    ;; The selectors apply from right to left, as the letters of the name do.
    (define-syntax follow
      (syntax-rules ()
        ((_ operation pair) pair)
        ((_ operation pair last earlier ...)
         (last (checked-part operation (follow operation pair earlier ...))))))

    (define (@caar pair) (follow '@caar pair @car @car))
    (define (@cadr pair) (follow '@cadr pair @car @cdr))
    (define (@cdar pair) (follow '@cdar pair @cdr @car))
    (define (@cddr pair) (follow '@cddr pair @cdr @cdr))
    (define (@caaar pair) (follow '@caaar pair @car @car @car))
    (define (@caadr pair) (follow '@caadr pair @car @car @cdr))
    (define (@cadar pair) (follow '@cadar pair @car @cdr @car))
    (define (@caddr pair) (follow '@caddr pair @car @cdr @cdr))
    (define (@cdaar pair) (follow '@cdaar pair @cdr @car @car))
    (define (@cdadr pair) (follow '@cdadr pair @cdr @car @cdr))
    (define (@cddar pair) (follow '@cddar pair @cdr @cdr @car))
    (define (@cdddr pair) (follow '@cdddr pair @cdr @cdr @cdr))
    (define (@caaaar pair) (follow '@caaaar pair @car @car @car @car))
    (define (@caaadr pair) (follow '@caaadr pair @car @car @car @cdr))
    (define (@caadar pair) (follow '@caadar pair @car @car @cdr @car))
    (define (@caaddr pair) (follow '@caaddr pair @car @car @cdr @cdr))
    (define (@cadaar pair) (follow '@cadaar pair @car @cdr @car @car))
    (define (@cadadr pair) (follow '@cadadr pair @car @cdr @car @cdr))
    (define (@caddar pair) (follow '@caddar pair @car @cdr @cdr @car))
    (define (@cadddr pair) (follow '@cadddr pair @car @cdr @cdr @cdr))
    (define (@cdaaar pair) (follow '@cdaaar pair @cdr @car @car @car))
    (define (@cdaadr pair) (follow '@cdaadr pair @cdr @car @car @cdr))
    (define (@cdadar pair) (follow '@cdadar pair @cdr @car @cdr @car))
    (define (@cdaddr pair) (follow '@cdaddr pair @cdr @car @cdr @cdr))
    (define (@cddaar pair) (follow '@cddaar pair @cdr @cdr @car @car))
    (define (@cddadr pair) (follow '@cddadr pair @cdr @cdr @car @cdr))
    (define (@cdddar pair) (follow '@cdddar pair @cdr @cdr @cdr @car))
    (define (@cddddr pair) (follow '@cddddr pair @cdr @cdr @cdr @cdr))))
