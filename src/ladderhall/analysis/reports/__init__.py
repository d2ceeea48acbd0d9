"""What a back-test and a rehearsal share: running their jobs, and one self-contained page of findings."""
