% Given: size(W, H) and clue(X, Y, N).
#show shaded/2.

step(0, 1; 1, 0; 0, -1; -1, 0).
cell(0..W - 1, 0..H - 1) :- size(W, H).
{ shaded(X, Y) } :- cell(X, Y), not clue(X, Y, _).
:- shaded(X, Y), shaded(X + 1, Y), shaded(X, Y + 1), shaded(X + 1, Y + 1).

% island(U, V, X, Y): the island of the clue at (U, V) has the cell (X, Y).
near(U, V, X, Y) :- clue(U, V, N), cell(X, Y), |X - U| + |Y - V| < N, not clue(X, Y, _).
island(U, V, U, V) :- clue(U, V, _).
island(U, V, X + A, Y + B) :-
    island(U, V, X, Y), step(A, B), near(U, V, X + A, Y + B), not shaded(X + A, Y + B).
:- island(U, V, X, Y), step(A, B), cell(X + A, Y + B),
    not shaded(X + A, Y + B), not island(U, V, X + A, Y + B).
:- clue(U, V, N), not N { island(U, V, X, Y) } N.
:- cell(X, Y), not shaded(X, Y), not 1 { island(U, V, X, Y) } 1.

% The sea is reached from its first cell in reading order.
seen(Y * W + X) :- shaded(X, Y), size(W, _).
seen(I + 1) :- seen(I), size(W, H), I < W * H.
reached(X, Y) :- shaded(X, Y), size(W, _), not seen(Y * W + X - 1).
reached(X + A, Y + B) :- reached(X, Y), step(A, B), shaded(X + A, Y + B).
:- shaded(X, Y), not reached(X, Y).
