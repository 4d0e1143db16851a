% Given: size(W, H), clue(X, Y, N) and highest(X, Y), a cell with the highest clue. Cells are at
% odd places, corners at even ones, and edges between them.
#show shaded/2.

step(0, 1; 1, 0; 0, -1; -1, 0).
corner(2 * X, 2 * Y) :- size(W, H), X = 0..W, Y = 0..H.
{ shaded(X + 1, Y) } :- corner(X, Y), corner(X + 2, Y).
{ shaded(X, Y + 1) } :- corner(X, Y), corner(X, Y + 2).

:- clue(X, Y, N), not N { shaded(X + A, Y + B) : step(A, B) } N.
visited(X, Y) :- corner(X, Y), step(A, B), shaded(X + A, Y + B).
:- visited(X, Y), not 2 { shaded(X + A, Y + B) : step(A, B) } 2.

% The loop visits one of any two opposite corners of a cell with a clue above 0.
reached(X - 1, Y - 1) :- highest(X, Y).
reached(X + 1, Y + 1) :- highest(X, Y), not visited(X - 1, Y - 1).
reached(X + 2 * A, Y + 2 * B) :- reached(X, Y), step(A, B), shaded(X + A, Y + B).
:- visited(X, Y), not reached(X, Y).
