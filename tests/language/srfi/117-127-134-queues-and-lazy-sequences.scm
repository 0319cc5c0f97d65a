(import (scheme base) (scheme write) (srfi 1) (scheme ideque) (scheme list-queue) (scheme lseq))
(include "../syntax/support/show.scm" "support/model.scm")

;; A version is a deque and its elements. Runs at one end make it even itself out again and again.
(define (deque-step version other)
  (let* ((deque (car version)) (model (cdr version)) (size (length model))
         (some (below (+ size 1))) (new (iota (below 90) (below 1000))))
    (define (repeat change) (fold (lambda (ignored deque) (change deque)) deque (iota some)))
    (agree 'deque (list (ideque->list deque) (ideque-length deque)) (list model size))
    (when (< some size)
      (agree 'elements (list (ideque-front deque) (ideque-ref deque some) (ideque-back deque))
             (list (car model) (list-ref model some) (last model))))
    (agree 'find (ideque-find-right odd? deque) (find odd? (reverse model)))
    (case (below 8)
      ((0) (cons (repeat ideque-remove-front) (drop model some)))
      ((1) (cons (repeat ideque-remove-back) (drop-right model some)))
      ((2) (cons (ideque-take deque some) (take model some)))
      ((3) (cons (ideque-reverse deque) (reverse model)))
      ((4 5) (cons (fold (lambda (x deque) (ideque-add-front deque x)) deque new)
                   (append-reverse new model)))
      (else (cons (fold (lambda (x deque) (ideque-add-back deque x)) deque new)
                  (append model new))))))

(show (grow-versions 60 (list (ideque)) deque-step)) ; expect: (60)

(show (map ideque->list
           (cons* (ideque-append-map (lambda (x) (list x x)) (ideque 1 2))
                  (ideque-zip (ideque 1 2) (ideque 'a))
                  (ideque-drop-while-right even? (ideque 2 1 4 6))
                  (all-values (ideque-span odd? (ideque 1 3 4 5))))))
; expect: (((1 1 2 2) ((1 a)) (2 1) (1 3) (4 5)))
(show-error (ideque-remove-back (ideque)))
; expect: ideque-remove-back: argument 1 must be an ideque that is not empty, got #<ideque>
(show-error (ideque-take (ideque 1) 2))
; expect: ideque-take: argument 2 must be an index in range, got 2

(define queue (list-queue))
(show (do ((count 0 (+ count 1))
           (model '()
                  (case (if (null? model) (below 2) (below 4))
                    ((0) (list-queue-add-front! queue count) (cons count model))
                    ((1) (list-queue-add-back! queue count) (append model (list count)))
                    ((2) (agree 'front (list-queue-remove-front! queue) (car model)) (cdr model))
                    (else (agree 'back (list-queue-remove-back! queue) (last model))
                          (drop-right model 1)))))
          ((= count 200) count)
        (agree 'queue (all-values (list-queue-first-last queue))
               (list model (if (null? model) '() (last-pair model))))))
; expect: (200)

(let ((twice (list-queue 1 2)))
  (show (list-queue-list (list-queue-append! (list-queue) twice twice (list-queue 3)))
        (list-queue-list (list-queue-unfold zero? - (lambda (n) (- n 1)) 2 (list-queue 0)))))
; expect: ((1 2 3) (-2 -1 0))
(show-error (list-queue-front (list-queue)))
; expect: list-queue-front: argument 1 must be a list queue that is not empty, got #<list-queue>

;; No element is made before it is needed, and none is made twice.
(define made 0)
(define naturals (generator->lseq (lambda () (set! made (+ made 1)) made)))
(let* ((squares (lseq-take (lseq-map square (lseq-filter even? naturals)) 3)) (before made))
  (lseq-realize squares)
  (show before squares made (lseq-ref naturals 4) (lseq-index > naturals '(3 2 1)) made))
; expect: (2 (4 16 36) 6 5 2 6)
(show (lseq-realize (lseq-append '(1) '() (lseq-zip '(a b) naturals))) (lseq-every - '(1 2))
      (map lseq? (list naturals '(1 . 2) (circular-list 1 2 3))) (lseq=? = naturals '(1 2)))
; expect: ((1 (a 1) (b 2)) -2 (#t #f #f) #f)
(show-error (lseq-length '(1 . 2)))
; expect: lseq-length: argument 1 must be a lazy sequence, got 2

;; Among the elements of a sequence, an end-of-file object does not end it.
(define awkward (list 1 (eof-object) 2))
(show (map (lambda (lseq) (equal? (lseq-realize lseq) awkward))
           (list (lseq-append awkward) (lseq-take awkward 3) (lseq-filter values awkward)
                 (lseq-remove not awkward) (lseq-take-while values awkward)
                 (lseq-map car (lseq-zip awkward)) (lseq-map (lambda (x y) x) awkward naturals)))
      (lseq-index (lambda (x y) (eof-object? x)) awkward naturals)
      (let ((next (lseq->generator awkward))) (next) (eof-object? (next))))
; expect: ((#t #t #t #t #t #t #t) 1 #t)
