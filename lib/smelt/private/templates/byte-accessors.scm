;; The accessors of (scheme bytevector) for one type, whose name is the word. The library defines
;; `@-size` in bytes, and `@-element`, which checks a number and gives what is to be stored.
(library-template
  (export bytevector-@-ref bytevector-@-set! bytevector-@-native-ref bytevector-@-native-set!)
  (begin
    (define (bytevector-@-ref bytes offset order)
      (check-place 'bytevector-@-ref bytes offset @-size)
      (%bytes-@-ref bytes offset (big? 'bytevector-@-ref 3 order)))

    (define (bytevector-@-native-ref bytes offset)
      (check-place 'bytevector-@-native-ref bytes offset @-size)
      (%bytes-@-ref bytes offset (native-big?)))

    (define (bytevector-@-set! bytes offset number order)
      (check-place 'bytevector-@-set! bytes offset @-size)
      (%bytes-@-set! bytes offset (big? 'bytevector-@-set! 4 order)
                     (@-element 'bytevector-@-set! number)))

    (define (bytevector-@-native-set! bytes offset number)
      (check-place 'bytevector-@-native-set! bytes offset @-size)
      (%bytes-@-set! bytes offset (native-big?) (@-element 'bytevector-@-native-set! number)))))
