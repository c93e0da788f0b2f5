title = The Orchard
language-name = English
apples = { $count ->
    [0] Your basket is empty.
    [one] You have one apple.
   *[other] You have { $count } apples.
}
