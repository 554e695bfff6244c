from django.urls import include, path

from games.groups.views import children, class_list, groups, guest_adoption, needs, school_year

_of_a_group = [
    path("", groups.manage, name="group"),
    path("settings/", school_year.edit, name="group-settings"),
    path("new-year/", school_year.new_year, name="new-year"),
    path("archive/", school_year.archive, name="archive-group"),
    path("bring-back/", school_year.bring_back, name="bring-group-back"),
    path("delete/", school_year.delete, name="delete-group"),
    path("needs/", needs.grid, name="needs"),
    path("links/make/", groups.make_link, name="make-group-link"),
    path("links/revoke/", groups.revoke_link, name="revoke-group-link"),
    path("adults/remove/", groups.remove_adult, name="remove-adult"),
    path("apart/", groups.keep_apart, name="keep-apart"),
    path("apart/lift/", groups.let_meet_again, name="let-meet-again"),
    path("guest/", guest_adoption.adopt_guest, name="adopt-guest"),
    path("cards/", children.cards, name="new-cards"),
    path("children/", class_list.add, name="add-children"),
    path("children/<int:child_id>/", children.manage, name="child"),
    path("children/<int:child_id>/move/", children.move, name="move-child"),
    path("children/<int:child_id>/card/", children.new_card, name="new-card"),
    path("children/<int:child_id>/here/", children.put_on_this_device, name="put-child-here"),
]

urlpatterns = [
    path("me/group/", guest_adoption.show_code, name="guest-code"),
    path("groups/", groups.mine, name="groups"),
    path("groups/leave/", groups.leave, name="leave-group"),
    path("groups/join/<slug:token>/", groups.join, name="join-group"),
    path("groups/<int:group_id>/", include(_of_a_group)),
]
