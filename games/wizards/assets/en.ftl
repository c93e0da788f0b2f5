language-name = English
title = Hats at Midnight
    .motto = A garden duel for two to eight wizards

## Menus

continue = Continue
new-duel = New duel
help = How to play
options = Options
done = Done
next = Next
back = Back
begin = Begin
wizards = Wizards
seat =
    .person = Player
    .novice = Easy bot
    .master = Hard bot
replaces-save = This replaces your saved duel.
language = Language
music = Music
effects = Sounds
fullscreen = Fullscreen
pace = Pace
    .calm = Calm
    .brisk = Brisk
    .swift = Swift
paused = Paused
resume = Resume
to-title = Title screen
saved = Your duel is saved.
cannot-save = This device cannot save your duel.
victory = Victory!
defeat = Defeat
winner = { $name } wears the last hat in the garden.
rematch = Play again
watch = Watch the rest
loading = Loading…
loading-failed = The garden did not load
retry = Try again

## Questions

dismount = Dismount?
    .yes = Step down
    .no = Ride there
ride = Climb on?
    .yes = Ride it
    .no = Just select it
skip-spell = Cast no spell?
    .yes = End turn
    .no = Go back

## The duel

turn = { $name }’s turn
out = { $name } is out!
midnight =
    Midnight!
    The fire closes in.
clock = { $hour }:{ NUMBER($minute, minimumIntegerDigits: 2) } · { $rounds ->
    [0] The fire is closing in
    [one] Midnight is next round
   *[other] { $rounds } rounds to midnight
}
end-turn = End turn
miss = Miss
fizzle =
    Fizzle!
    Luck +{ $luck }%
prompt =
    .cast-or-move = Pick a card to cast, a blue square to move, or a red one to attack.
    .move = Pick a blue square to move, or a red one to attack.
    .cast = Pick a card to cast, or end your turn.
    .aim = Pick a gold square for the spell.
    .confirm = Press to cast it here.
    .has-cast = You can cast one spell a turn.
    .no-target = This spell has no target in range.
    .threat = It could attack the marked squares on its turn.
    .computer = { $name } is playing…

## Pieces and spells

wizard = Wizard
    .about = Casts one spell a turn. With no hearts left, the wizard and all their creatures are out.
goose = Cross Goose
    .about = Quick on its feet, and always in a temper.
quillhog = Quillhog
    .about = Shoots quills at anything that it can see.
moth = Moon Moth
    .about = Flies over everything, and is very hard to hit.
puffcap = Puffcap
    .about = Rooted to the spot, but spits its spores a long way.
badger = Sir Badger
    .about = A stout knight with a heavy spade.
snail = War Snail
    .about = A mount: move your wizard on to it, and its shell takes the blows.
hare = Saddle Hare
    .about = A swift mount, and hard to hit. Move your wizard on to it to ride.
owl = Night Owl
    .about = A flying mount with sharp claws. Move your wizard on to it to ride.
drake = Teapot Drake
    .about = Scalds from afar with a jet of steam. You draw it only once.
hedge = Hedge
    .about = Blocks the way and the view, until it is cut down or burnt.
    .spell = Grows a wall of three hedges, which block the way and the view.
stone = Standing Stone
    .about = Blocks the way and the view. It can be flown over.
foxfire = Foxfire
    .about = Spreads each round. It slows walkers, and burns all who end their turn in it.
dart = Star Dart
    .about = Strikes a rival that your wizard can see. It cannot be dodged.
cocoa = Hot Cocoa
    .about = Gives hearts back to your wizard or a creature.
hopscotch = Hop and Skip
    .about = Whisks your wizard to any free square in range, past anything.
hat-trick = Hat Trick
    .about = Puts your hat on a rival’s creature, and makes it yours. You draw it only once.
moonfall = Moonfall
    .about = Drops the moon on nine squares, sparing your side. You draw it only once.

## How to play

goal = The last hat wins
    .turn = On your turn, cast one spell, and move and attack with each of your pieces, in any order.
    .out = A wizard who has no hearts left is out, and so are all of that wizard’s creatures.
    .midnight = The clock moves on with each round. At midnight, fire starts to close in from the edge.
spells = Spells
    .odds = Each card shows its odds. If it fizzles you keep it, and your next spell is likelier.
    .sleep = A new creature wears your hat, and sleeps until your next turn before it can act.
    .mounts = Move your wizard on to a mount to ride it. To dismount, move just one square.
fights = Fights
    .numbers = The heart is health, the boot is steps, the burst is damage and the target is range.
    .odds = A friend beside your target improves your odds. Stones and hedges block shots.
    .threats = Point at a rival that is out of your reach to see which squares it could attack.
controls = Controls
    .cursor = Click or tap. Or move the cursor with the arrows or d-pad, and choose with Enter or A.
    .next = Q or LB takes the next piece, and E or RB the next card. Esc or B puts a card down.
    .others = T or Y ends your turn. P or Start opens the menu. Your duel is saved as you play.
