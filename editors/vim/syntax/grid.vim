" Highlighting for the grid language. Of two items that begin at one place, the later wins.

if exists('b:current_syntax')
  finish
endif

syntax match gridOperator /\v-\>|\.\.\=?|[-+*=!<>]\=|[-+*/%=<>|]/
syntax match gridNumber /\v<\d[0-9_]*>/
syntax match gridFunction /\v<\h\w*\ze\(/
syntax match gridFunction /\v%(^%(fn|rule|move|memo fn) )@8<=\h\w*/
syntax match gridType /\v\.@1<!<%(bool|char|grid|int|map|point|set|text)>%(\s*[(.:])@!/

" Reserved words. Any word may follow a dot.
syntax match gridControl /\v%([^.]\.)@2<!<(break|continue|else|fail|for|if|loops|match|repeat|require|return|settle|suppose|while)>/
syntax match gridKeyword /\v%([^.]\.)@2<!<(and|every|find|in|let|not|or|spawn|var)>/
syntax match gridBoolean /\v%([^.]\.)@2<!<(false|true)>/

" Words that are keywords only in their place.
syntax match gridDeclaration /\v%(^|%(^memo )@5<=)<(board|colors|estimate|extends|fill|fn|input|legend|level|lose|main|marks|memo|move|param|piece|puzzle|rule|score|start|test|win)>/
syntax match gridKeyword /\v\.@1<!<(along|at|by|cost|empty|facing|fails|key|keys|of|on|then|when|with)>%(\s+%(\w|['"([{]|-\w|-\())@=%(\s+%(and|by|for|in|or)>)@!/
syntax match gridKeyword /\v\.@1<!<(base)>%(\s*[:=])@!/

" Texts.
syntax match gridEscape /\v\\%([ntr0\\'"]|u\{\x+\})/ contained
syntax match gridChar /\v'%(\\u\{\x*\}|\\.|[^'\\])'/
syntax region gridText start=/"/ end=/"/ end=/$/ contains=gridEscape,gridBrace,gridHole
syntax region gridHole matchgroup=gridEscape start=/{/ end=/}/ end=/$/ contained contains=@gridCode,gridBlock
syntax region gridBlock start=/{/ end=/}/ end=/$/ contained contains=@gridCode,gridBlock
syntax match gridBrace /{{\|}}/ contained
syntax region gridPlainText start=/"/ end=/"/ end=/$/ contained contains=gridEscape
syntax region gridPicture start=/"""/ end=/^\s*"""/

syntax match gridComment "//.*" contains=@Spell
syntax match gridComment /\%^#!.*/
syntax match gridDoc "////\@!.*" contains=@Spell

" The texts of a test or a level do not interpolate.
syntax region gridTest matchgroup=gridDeclaration start=/\v^%(test>|level\ze\s*")/ end=/$/ contains=@gridWords,gridPlainText,gridPicture,gridComment

syntax cluster gridWords contains=gridOperator,gridNumber,gridFunction,gridType,gridControl,gridKeyword,gridBoolean,gridChar
syntax cluster gridCode contains=@gridWords,gridText

" A picture's opening and closing quotes look alike.
syntax sync fromstart

highlight default link gridBoolean Boolean
highlight default link gridBrace SpecialChar
highlight default link gridChar Character
highlight default link gridComment Comment
highlight default link gridControl Statement
highlight default link gridDeclaration Keyword
highlight default link gridDoc SpecialComment
highlight default link gridEscape SpecialChar
highlight default link gridFunction Function
highlight default link gridKeyword Keyword
highlight default link gridNumber Number
highlight default link gridOperator Operator
highlight default link gridPicture String
highlight default link gridPlainText String
highlight default link gridText String
highlight default link gridType Type

let b:current_syntax = 'grid'
