"""The program behind `bench/run`.

`races` measures percap, in part against the `peers`, and `report` renders what they store.
`compare` times two commits. The modules beside them start programs, and hold the records.
"""
