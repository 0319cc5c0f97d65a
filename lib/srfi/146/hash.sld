;; The hashmaps of SRFI 146. Nearly all is in the template, which says what it needs from here. The
;; trie of a hashmap never changes once a program has the hashmap.
(define-library (srfi 146 hash)
  (import (rename (smelt private tries) (leaf-key entry-key) (leaf-value entry-value)))
  (include-template "maps" "hashmap")
  (begin
    (define-record-type <hashmap> (new-hashmap %private-trie) hashmap? (%private-trie trie-of))

    (define (empty-map operation position comparator)
      (offer-comparator! hashmap-comparator)
      (new-hashmap (make-trie operation position comparator)))

    (define (comparator-of map) (trie-comparator (trie-of map)))
    (define (size-of map) (trie-size (trie-of map)))
    (define (entry-at operation map key) (trie-find operation (trie-of map) key))
    (define (search-entries wanted? map) (trie-search wanted? (trie-of map)))
    (define (fold-entries step seed map) (trie-fold step seed (trie-of map)))
    (define (list-entries element map) (map-in-order element map))

    (define (replaced map old new)
      (let ((trie (trie-copy (trie-of map))))
        (trie-store! trie old new)
        (new-hashmap trie)))

    (define (updated operation map key value-for)
      (let-values (((old code) (trie-locate operation (trie-of map) key)))
        (replaced map old (make-leaf code key (value-for old)))))

    (define (without operation map key)
      (let ((old (entry-at operation map key))) (if old (replaced map old #f) map)))

    (define (with-entries operation map entries)
      (let ((trie (trie-copy (trie-of map))))
        (for-each (lambda (entry)
                    (let-values (((old code) (trie-locate operation trie (car entry))))
                      (unless old (trie-store! trie #f (make-leaf code (car entry) (cdr entry))))))
                  entries)
        (new-hashmap trie)))

    (define (filtered keep? map)
      (new-hashmap (trie-revise (lambda (entry) (and (keep? entry) entry)) (trie-of map))))

    (define (combined first second first-only? both? second-only?)
      (new-hashmap (trie-combine (trie-of first) (trie-of second) first-only? second-only?
                                 (lambda (entry other) (and both? entry)))))

    (define (make-hashmap-comparator by-value)
      (comparator-with 'make-hashmap-comparator by-value #f
                       (lambda (map hash-value) (trie-hash hash-value (trie-of map)))))))
