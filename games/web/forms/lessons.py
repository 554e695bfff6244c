from games.web.forms.buttons import ButtonForm, Number, Pressed


class LessonButtonsForm(ButtonForm):
    begin = Pressed()
    deal = Number()  # The round that the board showed.
    pause = Pressed()
    unpause = Pressed()
    minutes = Number()
    release = Number()
    finish = Pressed()
    end = Pressed()


class ChildsNameForm(ButtonForm):
    child = Number(required=True)
