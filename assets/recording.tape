# Remakes recording.gif from the installed program: vhs assets/recording.tape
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
Type@1ms `export BOWLING_DATA_DIR=$(mktemp -d); bowling play Ana Ben; clear; bowling desk --lanes 1-6`
Enter
Wait+Screen /Ana/
Type@20ms "x729/x8-x"
Sleep 2s
Show

# A live game, in which an earlier frame is mended.
Sleep 1s
Type "x"
Sleep 1300ms
Type "9/x72"
Sleep 1200ms
Left 3
Sleep 700ms
Type "8/"
Sleep 500ms
Enter
Sleep 1500ms
Sleep 200ms

# Its replay.
Hide
Type "v"
Right@10ms 8
Space
Show
Sleep 6500ms

# The desk, with three parties on it.
Hide
Type "q"
Wait+Screen /Desk/
Type@10ms "Mo"
Enter@10ms
Type@10ms "Li"
Enter@10ms 2
Type@10ms "x9/81x7/x9-63x8/x72#2Zoë"
Enter@10ms
Type@10ms "Kit"
Enter@10ms
Type@10ms "Ravi"
Enter@10ms 2
Type@10ms "728/x549/#5Ines"
Enter@10ms 2
Type@10ms "x9/81xx7/9-x8/x9/#1"
Sleep 200ms
Show
Sleep 1200ms
Type "x"
Sleep 700ms
Right
Sleep 500ms
Type "7/"
Sleep 700ms
Right
Sleep 700ms
Type@180ms "Dev"
Enter 2
Sleep 500ms
Type "9"
Sleep 2s
