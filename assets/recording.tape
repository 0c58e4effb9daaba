# Remakes recording.gif and card.png from the installed program: vhs assets/recording.tape
Output assets/recording.gif
Require bowling

Set FontFamily "DejaVu Sans Mono"
Set FontSize 16
Set Width 860
Set Height 560
Set Padding 12
Set Framerate 15
Set CursorBlink false
Set TypingSpeed 260ms

Hide
Type@1ms `export BOWLING_DATA_DIR=$(mktemp -d); bowling play Ana Ben; clear; bowling demo --seed 1`
Enter
Wait+Screen /Ana/
Type@20ms "x729/x8-x"
Sleep 2s
Show

Sleep 1s
Type "x"
Sleep 1500ms
Type "9/x"
Sleep 1800ms

# A ball that cannot be right is refused.
Type "75"
Sleep 2500ms
Type "2"
Sleep 700ms

# An earlier frame is mended.
Left 3
Sleep 700ms
Type "8/"
Sleep 700ms
Enter
Sleep 2s
Screenshot assets/card.png
Sleep 200ms

Hide
Type "q"
Wait+Screen /DEMO/
Show
Sleep 9s
