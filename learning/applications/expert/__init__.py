"""An expert system whose rules are learnt from cases, and which explains itself."""
