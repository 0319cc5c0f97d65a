;; The characters whose East Asian width is ambiguous, which libunistring does not tell apart.
(define-library (smelt private show ambiguous)
  (import (scheme base))
  (export ambiguous-width?)
  (begin
    ;; The first code of each run and the code after it, from EastAsianWidth.txt of Unicode 14.0.
    ;; Marks and format characters are left out, since they take no room.
    (define bounds
      #(#xA1 #xA2 #xA4 #xA5 #xA7 #xA9 #xAA #xAB #xAE #xAF #xB0 #xB5 #xB6 #xBB #xBC #xC0 #xC6 #xC7
        #xD0 #xD1 #xD7 #xD9 #xDE #xE2 #xE6 #xE7 #xE8 #xEB #xEC #xEE #xF0 #xF1 #xF2 #xF4 #xF7 #xFB
        #xFC #xFD #xFE #xFF #x101 #x102 #x111 #x112 #x113 #x114 #x11B #x11C #x126 #x128 #x12B #x12C
        #x131 #x134 #x138 #x139 #x13F #x143 #x144 #x145 #x148 #x14C #x14D #x14E #x152 #x154 #x166
        #x168 #x16B #x16C #x1CE #x1CF #x1D0 #x1D1 #x1D2 #x1D3 #x1D4 #x1D5 #x1D6 #x1D7 #x1D8 #x1D9
        #x1DA #x1DB #x1DC #x1DD #x251 #x252 #x261 #x262 #x2C4 #x2C5 #x2C7 #x2C8 #x2C9 #x2CC #x2CD
        #x2CE #x2D0 #x2D1 #x2D8 #x2DC #x2DD #x2DE #x2DF #x2E0 #x391 #x3A2 #x3A3 #x3AA #x3B1 #x3C2
        #x3C3 #x3CA #x401 #x402 #x410 #x450 #x451 #x452 #x2010 #x2011 #x2013 #x2017 #x2018 #x201A
        #x201C #x201E #x2020 #x2023 #x2024 #x2028 #x2030 #x2031 #x2032 #x2034 #x2035 #x2036 #x203B
        #x203C #x203E #x203F #x2074 #x2075 #x207F #x2080 #x2081 #x2085 #x20AC #x20AD #x2103 #x2104
        #x2105 #x2106 #x2109 #x210A #x2113 #x2114 #x2116 #x2117 #x2121 #x2123 #x2126 #x2127 #x212B
        #x212C #x2153 #x2155 #x215B #x215F #x2160 #x216C #x2170 #x217A #x2189 #x218A #x2190 #x219A
        #x21B8 #x21BA #x21D2 #x21D3 #x21D4 #x21D5 #x21E7 #x21E8 #x2200 #x2201 #x2202 #x2204 #x2207
        #x2209 #x220B #x220C #x220F #x2210 #x2211 #x2212 #x2215 #x2216 #x221A #x221B #x221D #x2221
        #x2223 #x2224 #x2225 #x2226 #x2227 #x222D #x222E #x222F #x2234 #x2238 #x223C #x223E #x2248
        #x2249 #x224C #x224D #x2252 #x2253 #x2260 #x2262 #x2264 #x2268 #x226A #x226C #x226E #x2270
        #x2282 #x2284 #x2286 #x2288 #x2295 #x2296 #x2299 #x229A #x22A5 #x22A6 #x22BF #x22C0 #x2312
        #x2313 #x2460 #x24EA #x24EB #x254C #x2550 #x2574 #x2580 #x2590 #x2592 #x2596 #x25A0 #x25A2
        #x25A3 #x25AA #x25B2 #x25B4 #x25B6 #x25B8 #x25BC #x25BE #x25C0 #x25C2 #x25C6 #x25C9 #x25CB
        #x25CC #x25CE #x25D2 #x25E2 #x25E6 #x25EF #x25F0 #x2605 #x2607 #x2609 #x260A #x260E #x2610
        #x261C #x261D #x261E #x261F #x2640 #x2641 #x2642 #x2643 #x2660 #x2662 #x2663 #x2666 #x2667
        #x266B #x266C #x266E #x266F #x2670 #x269E #x26A0 #x26BF #x26C0 #x26C6 #x26CE #x26CF #x26D4
        #x26D5 #x26E2 #x26E3 #x26E4 #x26E8 #x26EA #x26EB #x26F2 #x26F4 #x26F5 #x26F6 #x26FA #x26FB
        #x26FD #x26FE #x2700 #x273D #x273E #x2776 #x2780 #x2B56 #x2B5A #x3248 #x3250 #xE000 #xF900
        #xFFFD #xFFFE #x1F100 #x1F10B #x1F110 #x1F12E #x1F130 #x1F16A #x1F170 #x1F18E #x1F18F
        #x1F191 #x1F19B #x1F1AD #xF0000 #xFFFFE #x100000 #x10FFFE))

    ;; A code is in a run if an odd number of bounds are at or below it.
    (define (ambiguous-width? char)
      (let search ((low 0) (high (vector-length bounds)))
        (let ((middle (quotient (+ low high) 2)))
          (cond ((= low high) (odd? low))
                ((<= (vector-ref bounds middle) (char->integer char)) (search (+ middle 1) high))
                (else (search low middle))))))))
